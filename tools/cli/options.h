#pragma once

// Options that several commands take, and the checks that go with them.

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "tools/cli/command.h"
#include "tools/cli/outputs.h"
#include "tools/cli/replay_output.h"
#include "tools/cli/set_option.h"
#include "tools/formats/replay_writer.h"

namespace framelock::cli {

Option jobs_option(int& jobs);
Option level_option(std::string& level);

// What to play, without a replay: LEVEL, --tuning and --set.
class ScenarioOptions {
 public:
  std::vector<Option> options_with(std::vector<Option> own);

  // The same, but a game file may stand in place of LEVEL, or of --tuning.
  std::vector<Option> options_for_any_game(std::vector<Option> own);

  // The same again, but LEVEL may be repeated.
  std::vector<Option> options_for_many(std::vector<Option> own);

  // Each LEVEL that was given to those options, for `choose`. It is empty if only --game was.
  std::vector<std::string> each() const { return many_.empty() ? std::vector{first_} : many_; }
  void choose(const std::string& level_or_game) { first_ = level_or_game; }

  formats::Scenario load(int player_count = 1);
  machines::GamePointer open(const formats::Scenario& scenario);

  SetOption set;

 private:
  std::string first_;  // a level or a game file
  std::vector<std::string> many_;
  std::string level_;
  std::string tuning_;
  std::filesystem::path game_;
};

}  // namespace framelock::cli
