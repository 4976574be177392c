#pragma once

// Options that several commands take, and the checks that go with them.

#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "tools/cli/command.h"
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

  formats::Scenario load(int player_count = 1);
  machines::GamePointer open(const formats::Scenario& scenario);

  SetOption set;

 private:
  std::string first_;  // a level or a game file
  std::string level_;
  std::string tuning_;
  std::filesystem::path game_;
};

// Throws if writing `output` would destroy one of the files that the command reads, or by its name
// a replay, level or the like, unless that is the `kind` that the command writes.
void check_output(const std::filesystem::path& output, std::string_view kind,
                  std::initializer_list<std::filesystem::path> inputs = {});

// Throws unless the name ends so, which keeps a slip from replacing a file of another kind.
void check_ending(const std::filesystem::path& output, std::string_view ending);

}  // namespace framelock::cli
