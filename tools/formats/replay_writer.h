#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "tools/formats/replay.h"

namespace framelock::formats {

using LevelReader = std::function<LevelFile(const std::filesystem::path&)>;

// A draft is a replay that a tool is putting together.
struct ReplayDraft {
  Scenario scenario;         // a pack's level and tuning files are named only if they still give it
  std::string comment = {};  // one line, for the top
  std::vector<std::string> opening_lines = {};  // before the holds, such as "set x = 120"
  std::vector<Hold> holds = {};
  std::vector<std::string> closing_expects = {};  // such as "status == won"

  // Appends frames, joining them to the last hold if the buttons are the same.
  void add(const sim::Pads& pads, std::uint32_t frames = 1);

  // Writes a replay that plays this very game. A level or tuning that no file holds is written
  // beside it, never over another file. Returns the level and tuning files that were so chosen.
  // `read_level` tells whether a file still holds the level.
  std::vector<std::filesystem::path> save(const std::filesystem::path& path,
                                          const LevelReader& read_level) const;
};

// Returns the value of the `tuning` line for a replay at `replay`. It may write a file beside it.
std::string tuning_reference(const Scenario& scenario, const std::filesystem::path& replay);

// Returns the whole `save` line with its newline, or "" if there are no saves. It may write files.
std::string save_line(const Scenario& scenario, const std::filesystem::path& replay);

// Returns how a replay at `replay` names `file` in its `game`, `level` or `tuning` line.
std::string format_reference(const std::filesystem::path& file,
                             const std::filesystem::path& replay);

}  // namespace framelock::formats
