#pragma once

#include <filesystem>
#include <optional>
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

// The latest game. Throws InputError, naming `path`.
SavedGame parse_sav(std::string_view bytes, const std::filesystem::path& path);

// The game before that one, if it is still there.
std::optional<SavedGame> parse_game_before(std::string_view bytes);

}  // namespace framelock::formats
