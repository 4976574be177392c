#pragma once

// A movie is another emulator's recording of one GBA's buttons. The parsers throw InputError.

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

  // The movie's header says this of its ROM. A field is empty if the header lacks it.
  std::string rom_name;
  std::string rom_sha1;        // lower-case hexadecimal
  std::string title_and_code;  // the 16 bytes of the ROM's own header

  bool may_be_of(std::span<const std::uint8_t> rom) const;
};

// Parses the zip archive of BizHawk or GBAHawk. Its errors name `path`.
Movie parse_bk2(std::string_view bytes, const std::filesystem::path& path);

// Parses a movie of VBA-rr. Its errors name `path`.
Movie parse_vbm(std::string_view bytes, const std::filesystem::path& path);

}  // namespace framelock::formats
