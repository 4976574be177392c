#pragma once

// This file turns a draft into the text of a replay. replay_writer.h puts that on a disk.

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "tools/formats/replay.h"

namespace framelock::formats {

// A draft is a replay that a tool is putting together.
struct ReplayDraft {
  Scenario scenario;         // a pack's level and tuning files are named only if they still give it
  std::string comment = {};  // one line, for the top
  std::vector<std::string> opening_lines = {};  // before the holds, such as "set x = 120"
  std::vector<Hold> holds = {};
  std::vector<std::string> closing_expects = {};  // such as "status == won"

  // Appends frames, joining them to the last hold if the buttons are the same.
  void add(const sim::Pads& pads, std::uint32_t frames = 1);
};

// The place where a replay will lie, with the files that it can name.
class ReplayFolder {
 public:
  using Path = std::filesystem::path;

  virtual ~ReplayFolder() = default;

  // Returns the path that leads from the replay to that file.
  virtual Path path_to(const Path& file) const = 0;
  // Returns a file beside the replay that passes `test`, and makes it of `bytes` if there is none.
  virtual Path find_or_add(std::string_view ending, const std::function<bool(const Path&)>& test,
                           std::string_view bytes) = 0;

  // These throw InputError if there is no such file.
  virtual std::string read_save(const Path& file) const = 0;
  virtual LevelFile read_level(const Path& file) const = 0;
  virtual sim::Tuning read_tuning(const Path& file) const = 0;
};

// Returns a replay that plays this very game. A level, tuning or save that no file holds is added
// to the folder.
std::string format_replay(const ReplayDraft& draft, ReplayFolder& folder);

// Returns the value of the `tuning` line.
std::string tuning_reference(const Scenario& scenario, ReplayFolder& folder);

// Returns the whole `save` line with its newline, or "" if there are no saves.
std::string save_line(const Scenario& scenario, ReplayFolder& folder);

// Returns how the replay names `file` in its `game`, `level` or `tuning` line.
std::string format_reference(const std::filesystem::path& file, const ReplayFolder& folder);

}  // namespace framelock::formats
