#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

#include "tools/cli/command.h"
#include "tools/formats/replay_writer.h"

namespace framelock::cli {

// How a command writes replays: never over an input, over a test only with --force, and over any
// replay with a backup.
class ReplayOutput {
 public:
  Option force_option();

  // Throws if `output` must not be replaced. Call it once the command has read its files, and
  // before any long work. A command that rewrites a replay names that as `own_input`.
  void check(const std::filesystem::path& output,
             const std::filesystem::path& own_input = {}) const;

  // Checks again, and calls `writer` to replace the file.
  void write(const std::filesystem::path& output, const std::function<void()>& writer,
             const std::filesystem::path& own_input = {}) const;

  // Names each file as it is written. Returns whether the replay has a level or tuning of its own.
  bool save(const formats::ReplayDraft& draft, const std::filesystem::path& output,
            std::string_view remark = "") const;

 private:
  bool is_forced_ = false;
};

}  // namespace framelock::cli
