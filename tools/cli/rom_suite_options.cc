#include "tools/cli/rom_suite_options.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/pad.h"
#include "tools/base/file.h"
#include "tools/base/text.h"
#include "tools/verify/report/explain.h"
#include "tools/verify/suite.h"

namespace framelock::cli {
using inspect::RomSuite;

std::vector<Option> RomSuiteOptions::options_with(std::vector<Option> own,
                                                  std::string_view player_help) {
  own.insert(own.begin(), suite_option(paths));
  own.insert(own.end(), {{"--player,--seat", "N", &player, player_help, false, 1, sim::max_players},
                         set.option(),
                         jobs_option(jobs)});
  return own;
}

RomSuite RomSuiteOptions::load(const RomSuite::Check& check) {
  machines::Loader& loader = set.loader();  // bad usage is told before any file is read
  RomSuite suite = RomSuite::load(verify::find_suite(paths).replays, loader, jobs,
                                  [&](const observe::Build& build) {
                                    if (player != 0) observe::seat_of(*build.game(), player);
                                    if (check) check(build);
                                  });
  if (suite.replays.empty() && suite.troubles.empty()) {
    throw InputError(paths.front(),
                     R"(no replay here plays a ROM; this needs a game file with rom = "FILE.elf")");
  }
  set.check_all_were_used();
  if (!suite.skipped.empty()) {
    constexpr std::size_t most_named = 3;
    const std::vector<std::string> names(suite.skipped.begin(), suite.skipped.end());
    report::print_note(fmt::format(
        "skipped {} with no ROM: {}", counted(names.size(), "replay"),
        printable(listed(std::vector<std::string_view>(names.begin(), names.end()), most_named))));
  }
  return suite;
}

inspect::PlayOptions RomSuiteOptions::play_options(const report::StatusLine& status) const {
  return {player, jobs, [&status](std::string_view text) { status.show(text); }};
}

std::string RomSuiteOptions::shell_words() {
  std::string words;
  for (const auto& [target, value] : set.overrides())
    words +=
        " --set " + report::shell_word(fmt::format("{}.{}={}", target.owner, target.name, value));
  return words;
}

Exit print_troubles(std::span<const RomSuite::Trouble> troubles) {
  Exit exit = Exit::ok;
  report::ErrorSet errors;
  for (const auto& [path, error, fault] : troubles) {
    exit = std::max(exit, error ? Exit::bad_input : Exit::failed);
    if (fault) report::print_failure(printable_path(path), {fault->text()});
    if (!error || !errors.add(*error)) continue;
    report::print_error(error->file().empty() ? InputError(path, error->what()).what()
                                              : error->what());
  }
  return exit;
}

}  // namespace framelock::cli
