#include <fmt/core.h>

#include <algorithm>
#include <atomic>

#include "tools/base/error.h"
#include "tools/base/file.h"
#include "tools/cli/options.h"
#include "tools/cli/search/budget_options.h"
#include "tools/cli/search/commands.h"
#include "tools/cli/search/each_file.h"
#include "tools/search/repair/describe.h"
#include "tools/search/repair/rewrite.h"
#include "tools/verify/report/terminal.h"
#include "tools/verify/suite.h"

namespace framelock::cli {
namespace fs = std::filesystem;
namespace {

class RepairCommand : public Command {
 public:
  Usage usage() override {
    return {"repair", "Find a small change of timing that meets a replay's expect lines again",
            budget_.options_with(
                {{"REPLAY", "", &paths_, ".replay files, or folders to search for them", true},
                 {"-o,--output", "FILE", &output_,
                  "Write the repaired replay here, or each one into this folder"},
                 {"--in-place", "", &is_in_place_, "Write each repaired replay over its own file"},
                 set_.option(),
                 jobs_option(jobs_),
                 replays_.force_option()})};
  }

  Exit run() override {
    if (is_in_place_ && !output_.empty()) throw InputError("give -o or --in-place, not both");
    std::error_code ignored;
    is_batch_ = paths_.size() > 1 || fs::is_directory(paths_[0], ignored);
    const auto replays = is_batch_ ? verify::find_suite(paths_).replays : paths_;
    const auto outputs = is_in_place_ ? replays : outputs_for(replays, output_);
    const Exit exit = for_each_file(replays, "are sound or have a repair", [&](std::size_t i) {
      if (i > 0) budget_.restart();
      return repair(replays[i], outputs[i]);
    });
    if (is_batch_) set_.check_all_were_used();
    return exit;
  }

 private:
  Exit repair(const fs::path& path, const fs::path& output) {
    const search::Script script(set_.loader().load(path));
    if (!is_batch_) set_.check_all_were_used();
    // Among many, one that is pinned or has no expect is only in the way if it is broken.
    if (is_batch_ && (script.steps.empty() || !script.first_failure(script.game, script.steps))) {
      fmt::print("{}", describe(search::Repair{.is_found = true}, 1));
      return Exit::ok;
    }
    replays_.check(output, path);
    const search::Repair repair = search(script);
    fmt::print("{}", describe(repair, script.replay.scenario.player_count));
    if (!repair.is_found) return Exit::failed;
    if (!repair.changes.empty()) report::print_warning(warning_of_guards(repair));
    if (!output.empty()) write(script, repair, output);
    return Exit::ok;
  }

  search::Repair search(const search::Script& script) const {
    const report::StatusLine status;
    status.show("searching");
    search::Budget budget = budget_.budget(script.game->traits(), jobs_);
    std::atomic<int> shown = -1;
    budget.has_time = [&, has_time = budget.has_time] {
      const auto seconds = static_cast<int>(budget_.elapsed());
      if (shown.load() != seconds && shown.exchange(seconds) != seconds)
        status.show(fmt::format("searching, {} s", seconds));
      return has_time();
    };
    return search::repair(script, search::golden_feet(script.replay.path), budget);
  }

  void write(const search::Script& script, const search::Repair& repair, const fs::path& output) {
    formats::Replay repaired = script.replay;
    const bool was_set =
        repaired.scenario.game_path.empty() &&
        machines::Loader().load(repaired.path).game->provenance() != script.game->provenance();
    repaired.scenario.keep(set_.overrides());
    replays_.write(
        output, [&] { write_retimed(repaired, repair.changes, output); }, repaired.path);
    if (was_set)
      fmt::print("note: its tuning line now names a tuning that holds the values of --set\n");
    fmt::print("wrote {}\nNext: framelock bless {}\n", printable_path(output),
               report::shell_word(output));
  }

  std::vector<fs::path> paths_;
  fs::path output_;
  bool is_in_place_ = false;
  bool is_batch_ = false;
  SetOption set_;
  int jobs_ = 0;
  ReplayOutput replays_;
  BudgetOptions budget_{Timed::always};
};

}  // namespace

void add_repair_command(Commands& commands) { add_commands<RepairCommand>(commands); }

}  // namespace framelock::cli
