#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tools/cli/command.h"
#include "tools/cli/options.h"
#include "tools/inspect/suite/rom_suite.h"
#include "tools/verify/report/terminal.h"

namespace framelock::cli {

// Holds PATH..., --player, --set and --jobs, for a command that observes a suite's ROMs.
struct RomSuiteOptions {
  std::vector<Option> options_with(std::vector<Option> own, std::string_view player_help);

  // Notes the replays that it skips. Throws if no replay has a ROM, or could be meant to.
  inspect::RomSuite load(const inspect::RomSuite::Check& check = {});

  // The status line must outlive the result.
  inspect::PlayOptions play_options(const report::StatusLine& status) const;

  // Returns each --set as words for a shell, after a blank.
  std::string shell_words();

  std::vector<std::filesystem::path> paths;
  SetOption set;
  int player = 0;  // if none was chosen
  int jobs = 0;
};

// Prints each trouble, but an error that several replays share only once. Returns their exit code.
Exit print_troubles(std::span<const inspect::RomSuite::Trouble> troubles);

}  // namespace framelock::cli
