#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <vector>

#include "tools/cli/command.h"
#include "tools/cli/rom_suite_options.h"
#include "tools/cli/search/budget_options.h"
#include "tools/search/grow/grow.h"

namespace framelock::cli {

// Holds --grow, and the options of its search.
class GrowOptions {
 public:
  std::vector<Option> options_with(std::vector<Option> own);

  // Under --grow, this writes new replays, prints what it wrote, and adds their folder to the
  // suite. Throws InputError.
  void run(RomSuiteOptions& suite, const search::LineScope& scope);

 private:
  void add_folder_to(RomSuiteOptions& suite) const;
  void grow_build(std::span<const machines::Playable> replays, int jobs,
                  const search::LineScope& scope) const;

  std::filesystem::path folder_;
  std::int64_t seed_ = -1;  // these two are -1 unless they are given
  std::int64_t frames_ = -1;
  BudgetOptions budget_{Timed::if_asked};
};

}  // namespace framelock::cli
