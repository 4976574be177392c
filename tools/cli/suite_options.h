#pragma once

// The commands that check many replays share these options.

#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tools/cli/command.h"
#include "tools/cli/options.h"
#include "tools/verify/report/explain.h"
#include "tools/verify/suite.h"
#include "tools/verify/verify.h"

namespace framelock::cli {

// Holds PATH..., --set, --jobs and --shard.
struct SuiteOptions {
  std::vector<Option> options_with(std::vector<Option> own);

  verify::Suite find();

  // Calls `check` with each index below `count`, on every thread, and shows how far it has got.
  using Check = std::function<verify::Verdict(std::size_t, machines::Loader&)>;
  std::vector<verify::Verdict> check_each(std::size_t count, std::string_view activity,
                                          const Check& check);

  std::vector<std::filesystem::path> paths;
  SetOption set;
  int jobs = 0;
  std::string shard = "1/1";
};

// Holds --junit and --json.
class ResultOptions {
 public:
  std::vector<Option> options_with(std::vector<Option> own);

  // Throws if a file that they name must not be replaced.
  void check() const;

  void write_files(std::span<const verify::Verdict> verdicts) const;

 private:
  std::filesystem::path junit_;
  std::filesystem::path json_;
};

// Prints each verdict that is not a clean pass, with an annotation under GitHub Actions. An error
// that several verdicts share is printed once.
void print_verdicts(std::span<const verify::Verdict> verdicts);

Exit exit_for(const report::Tally& tally);

}  // namespace framelock::cli
