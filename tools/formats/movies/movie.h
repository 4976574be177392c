#pragma once

// Other emulators' recordings of one GBA's buttons. The parsers throw InputError, naming `path`.

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/pad.h"

namespace framelock::formats {

struct Movie {
  std::vector<sim::Pad> pads;  // one for each frame from power-on
  std::size_t last_reset = 0;  // the frame, from 1, on which the console was last reset; or 0
  std::string save;            // the chip at power-on; empty if it is blank
  bool has_real_bios = false;

  // What its header says of its ROM. Each is empty if it does not say.
  std::string rom_name;
  std::string rom_sha1;        // in small hexadecimal letters
  std::string title_and_code;  // the 16 bytes of the ROM's own header

  bool may_be_of(std::span<const std::uint8_t> rom) const;
};

// BizHawk's and GBAHawk's zip archive.
Movie parse_bk2(std::string_view bytes, const std::filesystem::path& path);

// VBA-rr's.
Movie parse_vbm(std::string_view bytes, const std::filesystem::path& path);

}  // namespace framelock::formats
