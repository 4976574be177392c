#pragma once

// Options that several of the workbench's commands take.

#include <chrono>
#include <filesystem>
#include <initializer_list>
#include <string>
#include <vector>

#include "tools/cli/command.h"
#include "tools/cli/set_option.h"
#include "tools/formats/replay_writer.h"

namespace framelock::cli {

Option jobs_option(int& jobs);

// LEVEL, --tuning and --set.
class GameOptions {
 public:
  std::vector<Option> options_with(std::vector<Option> own);

  // A replay of that game, with no inputs yet.
  formats::ReplayDraft load() const;

 private:
  std::filesystem::path level_;
  std::string tuning_ = "friction";
  SetOption set_;
};

// --time-limit, which counts from when the program started.
class TimeLimit {
 public:
  Option option();

  double seconds() const { return seconds_; }
  double elapsed() const;
  bool has_passed() const { return elapsed() >= seconds_; }

 private:
  double seconds_ = 20;
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
};

// Throws if writing `output` would destroy one of the files that the command reads.
void check_output(const std::filesystem::path& output,
                  std::initializer_list<std::filesystem::path> inputs);

}  // namespace framelock::cli
