#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "tools/formats/replay.h"

namespace framelock::formats {

// A replay that a tool is putting together.
struct ReplayDraft {
  OwnedPack game;
  int player_count = 1;
  // Where the game came from, if from files. Each is named only if it still gives this game.
  std::filesystem::path level_path = {};
  std::filesystem::path tuning_path = {};
  std::string comment = {};  // one line, for the top
  std::vector<Hold> holds = {};
  std::vector<std::string> closing_expects = {};  // such as "status == won"

  // Appends frames, joining them to the last hold if the buttons are the same.
  void add(const sim::Pads& pads, std::uint32_t frames = 1);

  // What the `tuning` line of a replay at `replay` must say. It may write a file, as `save` does.
  std::string tuning_reference(const std::filesystem::path& replay) const;

  // Writes a replay that plays this very game. A level or tuning that no file holds is written
  // beside it, never over another file.
  void save(const std::filesystem::path& path) const;
};

// How a replay at `replay` names `file` in its `level` or `tuning` line.
std::string format_reference(const std::filesystem::path& file,
                             const std::filesystem::path& replay);

}  // namespace framelock::formats
