#pragma once

// What keeps a command's results, and users' files, from being lost.

#include <filesystem>
#include <functional>
#include <initializer_list>
#include <string_view>

#include "tools/formats/replay_writer.h"

namespace framelock::cli {

// Throws if writing `output` would destroy one of the files that the command reads, or one that any
// of framelock's readers takes, unless that is of the `kind` that the command writes.
void check_output(const std::filesystem::path& output, std::string_view kind,
                  std::initializer_list<std::filesystem::path> inputs = {});

// The same for a replay of this scenario.
void check_replay_output(const std::filesystem::path& output, const formats::Scenario& scenario);

// Names each file as it is written. Returns whether the replay has a level or tuning of its own.
bool save_replay(const formats::ReplayDraft& draft, const std::filesystem::path& path,
                 std::string_view remark = "");

// Throws unless the name ends so, which keeps a slip from replacing a file of another kind.
void check_ending(const std::filesystem::path& output, std::string_view ending);

// A closed pipe or a full disk behind standard output then costs no file, and a file that cannot be
// written hides no result.
void write_then_print(const std::function<void()>& write, const std::function<void()>& print);

}  // namespace framelock::cli
