#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "tools/formats/game_file.h"
#include "tools/inspect/tick_log.h"

namespace framelock::inspect {

struct GameFileText {
  std::string text;
  std::vector<std::string> notes = {};  // for the user, and safe to print
};

// Plays this ELF or .gba, and returns a game file at `path` that suits it. Throws InputError if the
// ROM is neither.
GameFileText first_game_file(const std::filesystem::path& rom, const std::filesystem::path& path);

// `init` guesses the budget from a few seconds of blind play. If the file is still as `init` left
// it, this widens that guess until the play in `log` keeps to it.
void widen_first_budget(GameFileText& file, const formats::GameFile& settings, const TickLog& log);

}  // namespace framelock::inspect
