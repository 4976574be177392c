#include <fmt/core.h>

#include "tools/cli/options.h"
#include "tools/cli/workbench/budget_options.h"
#include "tools/cli/workbench/commands.h"
#include "tools/formats/error.h"
#include "tools/formats/file.h"
#include "tools/formats/text.h"
#include "tools/report/terminal.h"
#include "tools/workbench/fuzz/describe.h"
#include "tools/workbench/repair/describe.h"
#include "tools/workbench/repair/rewrite.h"
#include "tools/workbench/solve/describe.h"

namespace framelock::cli {
namespace fs = std::filesystem;
namespace {

void save_if_asked(const formats::ReplayDraft& draft, const fs::path& path) {
  if (path.empty() || draft.holds.empty()) return;
  draft.save(path);
  fmt::print("wrote {}\n", formats::display(path));
}

void check_replay_output(const fs::path& output, const formats::Scenario& scenario) {
  check_output(output, ".replay", {scenario.level_path, scenario.tuning_path, scenario.game_path});
}

class SolveCommand : public Command {
 public:
  Usage usage() override {
    return {"solve", "Find a route to the goal, and write it as a replay",
            game_.options_for_any_game(budget_.options_with({
                {"--goal", "CONDITION", &goal_, "Such as 'x > 200'; by default, 'status == won'"},
                {"-o,--output", "FILE", &output_, "Write the route to this .replay file"},
                {"--closest", "FILE", &closest_, "If there is no route, write the closest attempt"},
                jobs_option(jobs_),
            }))};
  }

  Exit run() override {
    formats::ReplayDraft draft{game_.load()};
    for (const fs::path& path : {output_, closest_}) check_replay_output(path, draft.scenario);
    const machines::GamePointer game = game_.open(draft.scenario);
    const machines::Traits& traits = game->traits();
    if (goal_.empty() && traits.obeys_level && !workbench::has_goal(traits.level.value())) {
      throw formats::InputError(draft.scenario.level_path, 1,
                                "no route found, because the level has no goal; mark one with G");
    }
    const auto goal =
        goal_.empty() ? std::nullopt : std::optional(formats::Condition::parse(goal_));
    const workbench::Solution solution = search(game, goal);
    fmt::print("{}", describe(solution, traits, budget_.elapsed()));
    draft.holds = solution.best.inputs;
    if (solution.result != workbench::Solution::Result::won) {
      draft.comment = "The closest that framelock solve came to the goal.";
      save_if_asked(draft, closest_);
      return Exit::failed;
    }
    draft.comment = "A route to the goal, found by framelock solve.";
    draft.closing_expects = {goal ? goal->text() : "status == won"};
    save_if_asked(draft, output_);
    return Exit::ok;
  }

 private:
  workbench::Solution search(const machines::GamePointer& game,
                             const std::optional<formats::Condition>& goal) const {
    constexpr double seconds_between_redraws = 0.1;
    const report::StatusLine status;
    double next_redraw = 0;
    const auto show_progress = [&](const workbench::SolveProgress& progress) {
      if (budget_.elapsed() >= next_redraw) {
        next_redraw = budget_.elapsed() + seconds_between_redraws;
        status.show(describe(progress));
      }
      return true;
    };
    return workbench::solve(game, {budget_.budget(game->traits(), jobs_), goal, show_progress});
  }

  ScenarioOptions game_;
  std::string goal_;
  fs::path output_;
  fs::path closest_;
  BudgetOptions budget_{Timed::always};
  int jobs_ = 0;
};

class RepairCommand : public Command {
 public:
  Usage usage() override {
    return {"repair", "Find a small change of timing that meets a replay's expect lines again",
            budget_.options_with({{"REPLAY", "", &path_, "A .replay file", true},
                                  {"-o,--output", "FILE", &output_,
                                   "Write the repaired replay here; it may be REPLAY"},
                                  set_.option()})};
  }

  Exit run() override {
    const workbench::Script script(set_.loader().load(path_));
    const formats::Scenario& scenario = script.replay.scenario;
    set_.check_all_were_used();
    check_replay_output(output_, scenario);
    const workbench::Repair repair = search(script);
    fmt::print("{}", describe(repair, scenario.player_count));
    if (!repair.is_found) return Exit::failed;
    if (output_.empty()) return Exit::ok;
    const bool was_set = scenario.pack && machines::Loader().load(path_).game->provenance() !=
                                              script.game->provenance();
    formats::Replay repaired = script.replay;
    repaired.scenario.keep(set_.overrides());
    write_retimed(repaired, repair.changes, output_);
    if (was_set)
      fmt::print("note: its tuning line now names a tuning that holds the values of --set\n");
    fmt::print("wrote {}\n", formats::display(output_));
    fmt::print("Next: framelock bless {}\n", report::shell_word(output_));
    return Exit::ok;
  }

 private:
  workbench::Repair search(const workbench::Script& script) const {
    const report::StatusLine status;
    workbench::Budget budget = budget_.budget(script.game->traits());
    budget.has_time = [&, has_time = budget.has_time, shown = -1]() mutable {
      const auto seconds = static_cast<int>(budget_.elapsed());
      if (std::exchange(shown, seconds) != seconds)
        status.show(fmt::format("searching, {} s", seconds));
      return has_time();
    };
    return workbench::repair(script, workbench::golden_feet(path_), budget);
  }

  fs::path path_;
  fs::path output_;
  SetOption set_;
  BudgetOptions budget_{Timed::always};
};

class FuzzCommand : public Command {
 public:
  Usage usage() override {
    return {"fuzz", "Play random inputs until an invariant breaks, and shrink them",
            game_.options_for_any_game(budget_.options_with({
                {"--never", "CONDITION", &nevers_, "Also fail if, say, 'y < 16'; repeatable"},
                {"-o,--output", "FILE", &output_, "Write a failure to this .replay file"},
                {"--seed", "N", &seed_, "Choose other inputs; by default, 1", false, 0, UINT32_MAX},
                {"--frames", "N", &frames_, "Play this many in all; by default, 5000000", false, 1,
                 100'000'000'000},
                {"--players", "N", &players_, "By default, 1", false, 1, sim::max_players},
                jobs_option(jobs_),
            }))};
  }

  Exit run() override {
    formats::ReplayDraft draft{game_.load(players_)};
    check_replay_output(output_, draft.scenario);
    const auto [finding, frames] = search(game_.open(draft.scenario));
    if (!finding) {
      fmt::print(
          "nothing broke in {} from seed {}{}\n", formats::counted(frames, "frame"), seed_,
          std::cmp_less(frames, frames_) ? ", which is all that the --time-limit allowed" : "");
      return Exit::ok;
    }
    fmt::print("{} seed {}: {}", report::coloured(report::Tone::bad, "FAIL"), seed_,
               describe(*finding, players_));
    fill_draft(draft, *finding);
    save_if_asked(draft, output_);
    return Exit::failed;
  }

 private:
  workbench::FuzzResult search(const machines::GamePointer& game) const {
    const report::StatusLine status;
    workbench::FuzzOptions options{.seed = static_cast<std::uint64_t>(seed_),
                                   .frames = static_cast<std::uint64_t>(frames_),
                                   .budget = budget_.budget(game->traits(), jobs_)};
    for (const std::string& text : nevers_)
      options.nevers.push_back(formats::Condition::parse(text));
    options.on_progress = [&](std::uint64_t played) {
      status.show(fmt::format("fuzzing {}/{}", played, frames_));
    };
    return workbench::fuzz(game, options);
  }

  ScenarioOptions game_;
  std::vector<std::string> nevers_;
  fs::path output_;
  std::int64_t seed_ = 1;
  std::int64_t frames_ = 5'000'000;
  int players_ = 1;
  BudgetOptions budget_{Timed::if_slow};
  int jobs_ = 0;
};

}  // namespace

void add_search_commands(Commands& commands) {
  add_commands<SolveCommand, RepairCommand, FuzzCommand>(commands);
}

}  // namespace framelock::cli
