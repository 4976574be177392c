#pragma once

// This turns a recording of any kind into a replay.

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "tools/formats/replay_writer.h"
#include "tools/machines/game.h"

// It is not named `import`, since that is a keyword at the start of a line.
namespace framelock::importer {

struct ImportRequest {
  std::filesystem::path file;
  // Each is a file or a built-in name, or empty if the user gave none.
  std::string level = {};
  std::string tuning = {};
  formats::Overrides overrides = {};
  std::size_t skip = 0;             // frames at the start of a movie
  std::filesystem::path rom = {};   // the ROM that made a save; it holds the level and tuning
  bool wants_game_before = false;   // the earlier of a save's two games
  std::filesystem::path game = {};  // the game file of what was played, if that is the user's own
};

struct Imported {
  formats::ReplayDraft draft;
  std::vector<std::string> warnings = {};
  // This is the first frame after which a recorded hash disagrees with this build's.
  std::optional<std::uint32_t> desync_frame = {};
};

// The file's ending tells its kind. Throws InputError.
Imported import_file(const ImportRequest& request);

// A movie holds buttons for each video frame since power-on. This returns them by the game's ticks,
// for a replay that skips the set-up. It may throw a Fault.
std::vector<formats::Hold> ticks_of_movie(const machines::Game& game,
                                          std::span<const formats::Hold> frames);

}  // namespace framelock::importer
