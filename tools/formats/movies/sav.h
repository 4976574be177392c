#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "sim/log/save_log.h"

namespace framelock::formats {

// The recording in an emulator's or a flash cart's copy of the ROM's save RAM.
struct SavedGame {
  sim::LogHeader header;
  std::vector<sim::LogBlock> blocks;
  bool ran_out_of_room = false;
};

// Throws InputError, naming `path`.
SavedGame parse_sav(std::string_view bytes, const std::filesystem::path& path);

}  // namespace framelock::formats
