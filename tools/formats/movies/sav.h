#pragma once

#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

#include "sim/log/save_log.h"

namespace framelock::formats {

// Holds the recording from an emulator's or a flash cart's copy of the ROM's save RAM.
struct SavedGame {
  sim::LogHeader header;
  std::vector<sim::LogBlock> blocks;
  bool ran_out_of_room = false;
};

// Returns the latest game. Throws InputError, naming `path`.
SavedGame parse_sav(std::string_view bytes, const std::filesystem::path& path);

// Returns the game before the latest, if the save still holds it.
std::optional<SavedGame> parse_game_before(std::string_view bytes);

}  // namespace framelock::formats
