#pragma once

// Other emulators' recordings of one GBA's buttons. The parsers throw InputError, naming `path`.

#include <cstddef>
#include <filesystem>
#include <string_view>
#include <vector>

#include "sim/pad.h"

namespace framelock::formats {

struct Movie {
  std::vector<sim::Pad> pads;  // one for each frame from power-on
  std::size_t last_reset = 0;  // the frame, from 1, on which the console was last reset; or 0
};

// BizHawk's and GBAHawk's zip archive.
Movie parse_bk2(std::string_view bytes, const std::filesystem::path& path);

// VBA-rr's.
Movie parse_vbm(std::string_view bytes, const std::filesystem::path& path);

}  // namespace framelock::formats
