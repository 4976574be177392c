#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

#include "tools/cli/command.h"
#include "tools/formats/replay_writer.h"

namespace framelock::cli {

// Writes a command's replays. It never replaces an input, replaces a test only with --force, and
// keeps a backup of any replay that it replaces.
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

  // Prints each file that it writes. Returns whether the replay has its own level or tuning copy.
  bool save(const formats::ReplayDraft& draft, const std::filesystem::path& output,
            std::string_view remark = "") const;

 private:
  bool is_forced_ = false;
};

}  // namespace framelock::cli
