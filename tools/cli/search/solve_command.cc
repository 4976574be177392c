#include <fmt/core.h>

#include "tools/base/error.h"
#include "tools/cli/options.h"
#include "tools/cli/search/budget_options.h"
#include "tools/cli/search/commands.h"
#include "tools/cli/search/each_file.h"
#include "tools/search/solve/describe.h"
#include "tools/verify/report/terminal.h"

namespace framelock::cli {
namespace fs = std::filesystem;
namespace {

class SolveCommand : public Command {
 public:
  Usage usage() override {
    return {"solve", "Find a route to the goal of each level, and write it as a replay",
            game_.options_for_many(budget_.options_with({
                {"--goal", "CONDITION", &goal_, "Such as 'x > 200'; by default, 'status == won'"},
                {"-o,--output", "FILE", &output_,
                 "Write the route to this .replay file, or each route into this folder"},
                {"--closest", "FILE", &closest_,
                 "Likewise for the closest attempt, if there is no route"},
                jobs_option(jobs_),
                replays_.force_option(),
            }))};
  }

  Exit run() override {
    const std::vector<std::string> given = game_.each();
    const std::vector<fs::path> levels(given.begin(), given.end());
    const auto routes = outputs_for(levels, output_);
    const auto attempts = outputs_for(levels, closest_);
    return for_each_file(levels, "solved", [&](std::size_t i) {
      if (i > 0) budget_.restart();
      game_.choose(given[i]);
      return solve(routes[i], attempts[i]);
    });
  }

 private:
  Exit solve(const fs::path& route, const fs::path& attempt) {
    formats::ReplayDraft draft{game_.load()};
    const machines::GamePointer game = game_.open(draft.scenario);
    for (const fs::path& path : {route, attempt}) replays_.check(path);
    const machines::Traits& traits = game->traits();
    if (goal_.empty() && traits.obeys_level && !search::has_goal(traits.level.value())) {
      throw InputError(draft.scenario.level_path, 1,
                       "no route found, because the level has no goal; mark one with G");
    }
    const auto goal =
        goal_.empty() ? std::nullopt : std::optional(formats::Condition::parse(goal_));
    const search::Solution solution = search(game, goal);
    fmt::print("{}", describe(solution, traits, budget_.elapsed()));
    draft.holds = solution.best.inputs;
    if (solution.result != search::Solution::Result::won) {
      draft.comment = "The closest that framelock solve came to the goal.";
      if (!attempt.empty() && !draft.holds.empty()) replays_.save(draft, attempt);
      return Exit::failed;
    }
    draft.comment = "A route to the goal, found by framelock solve.";
    draft.closing_expects = {goal ? goal->text() : "status == won"};
    if (!route.empty()) replays_.save(draft, route);
    return Exit::ok;
  }

  search::Solution search(const machines::GamePointer& game,
                          const std::optional<formats::Condition>& goal) const {
    constexpr double seconds_between_redraws = 0.1;
    const report::StatusLine status;
    status.show("surveying");
    double next_redraw = 0;
    const auto show_progress = [&](const search::SolveProgress& progress) {
      if (budget_.elapsed() >= next_redraw) {
        next_redraw = budget_.elapsed() + seconds_between_redraws;
        status.show(describe(progress));
      }
      return true;
    };
    return search::solve(game, {budget_.budget(game->traits(), jobs_), goal, show_progress});
  }

  ScenarioOptions game_;
  std::string goal_;
  fs::path output_;
  fs::path closest_;
  ReplayOutput replays_;
  BudgetOptions budget_{Timed::always};
  int jobs_ = 0;
};

}  // namespace

void add_solve_command(Commands& commands) { add_commands<SolveCommand>(commands); }

}  // namespace framelock::cli
