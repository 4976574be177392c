#include <fmt/core.h>

#include "tools/base/error.h"
#include "tools/base/file.h"
#include "tools/cli/commands.h"
#include "tools/cli/options.h"
#include "tools/cli/search/budget_options.h"
#include "tools/cli/search/each_file.h"
#include "tools/observe/build.h"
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
                  "Write the repaired replay to this file, or each one into this folder; by "
                  "default, only print the changes"},
                 {"--in-place", "", &is_in_place_,
                  "Write each repaired replay over its own file, and keep a backup"},
                 {"--against", "OLD.elf", &against_,
                  "Prefer a timing that runs the same source lines as the replay did in this old "
                  "build"},
                 set_.option(),
                 jobs_option(jobs_),
                 replays_.force_option()})};
  }

  Exit run() override {
    if (is_in_place_ && !output_.empty()) throw InputError("give -o or --in-place, not both");
    if (!against_.empty()) old_build_.emplace(against_);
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
    machines::Loader& loader = set_.loader();
    const search::Script script(old_build_ ? loader.load_on_consoles(path) : loader.load(path));
    if (!is_batch_) set_.check_all_were_used();
    if (is_batch_ && needs_no_search(script)) {
      fmt::print("{}", describe(search::Repair{.is_found = true}, 1));
      return Exit::ok;
    }
    const machines::GamePointer old = old_build_ ? old_build_->of(script.game) : nullptr;
    replays_.check(output, path);
    const search::LineRepair result = search(script, old);
    const search::Repair& repair = result.repair;
    const int player_count = script.replay.scenario.player_count;
    fmt::print("{}", old ? describe(result, player_count) : describe(repair, player_count));
    if (!repair.is_found) return Exit::failed;
    if (is_batch_ && repair.changes.empty()) return Exit::ok;
    if (!repair.obstacle.demand.empty()) report::print_warning(warning_of_guards(repair));
    if (!output.empty()) write(script, repair, output);
    return Exit::ok;
  }

  // In a batch, a replay that is pinned or has no expect is an error only if it is broken.
  bool needs_no_search(const search::Script& script) const {
    if (script.steps.empty()) return true;
    const bool may_have_lost_lines = old_build_ && !script.replay.is_pinned;
    return !may_have_lost_lines && !script.first_failure(script.game, script.steps);
  }

  // `old` is null without --against.
  search::LineRepair search(const search::Script& script, const machines::GamePointer& old) const {
    const report::StatusLine status;
    status.show("searching");
    const search::Budget budget =
        budget_.showing_time(budget_.budget(script.game->traits(), jobs_), status, "searching");
    const std::vector<sim::Point> old_path = search::golden_feet(script.replay.path);
    if (old) return search::repair_against(script, old, old_path, budget);
    return {search::repair(script, old_path, budget)};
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
  fs::path against_;
  std::optional<observe::OldBuild> old_build_;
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
