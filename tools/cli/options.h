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
#include "tools/harness/suite.h"
#include "tools/report/explain.h"

namespace framelock::cli {

Option jobs_option(int& jobs);
Option level_option(std::string& level);

// LEVEL, --tuning and --set.
class GameOptions {
 public:
  std::vector<Option> options_with(std::vector<Option> own);

  // A replay of that game, with no inputs yet.
  formats::ReplayDraft load() const;

 private:
  std::string level_;
  std::string tuning_ = "friction";
  SetOption set_;
};

// PATH..., --set, --jobs and --shard.
struct SuiteOptions {
  std::vector<Option> options_with(std::vector<Option> own);

  harness::Suite find() const;

  template <class Verdict>
  void warn_of_unused_overrides(const std::vector<Verdict>& verdicts) const {
    std::vector<std::uint32_t> models;
    for (const Verdict& verdict : verdicts) {
      if (!verdict.error) models.push_back(verdict.model_index);
    }
    if (!models.empty()) set.warn_if_unused(models);
  }

  std::vector<std::filesystem::path> paths;
  SetOption set;
  int jobs = 0;
  std::string shard = "1/1";
};

Exit exit_for(const report::Tally& tally);

// Throws if writing `output` would destroy one of the files that the command reads, or by its name
// a replay, level or the like, unless that is the `kind` that the command writes.
void check_output(const std::filesystem::path& output, std::string_view kind,
                  std::initializer_list<std::filesystem::path> inputs = {});

// Throws unless the name ends so, which keeps a slip from replacing a file of another kind.
void check_ending(const std::filesystem::path& output, std::string_view ending);

}  // namespace framelock::cli
