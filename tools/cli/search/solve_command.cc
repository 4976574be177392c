#include <fmt/core.h>

#include <algorithm>

#include "tools/base/error.h"
#include "tools/cli/commands.h"
#include "tools/cli/options.h"
#include "tools/cli/search/budget_options.h"
#include "tools/cli/search/each_file.h"
#include "tools/formats/replay_text.h"
#include "tools/machines/loader/load_replay.h"
#include "tools/search/reuse/describe.h"
#include "tools/search/reuse/forecast.h"
#include "tools/search/same_game.h"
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
                {"--goal", "CONDITION", &goal_text_,
                 "What the route must reach, such as 'x > 200'; by default, 'status == won'"},
                {"--from", "REPLAY", &from_, "Go on from the end of this replay, in its game"},
                {"--like", "REPLAY", &like_, "First try this replay's inputs, retimed if need be"},
                {"-o,--output", "FILE", &output_,
                 "Write the route to this .replay file, or each route into this folder; by "
                 "default, write nothing"},
                {"--closest", "FILE", &closest_,
                 "If there is no route, write the closest attempt to this .replay file or folder"},
                jobs_option(jobs_),
                replays_.force_option(),
            }))};
  }

  Exit run() override {
    if (!from_.empty() && !like_.empty()) throw InputError("give --from or --like, not both");
    if (!goal_text_.empty()) goal_ = formats::Condition::parse(goal_text_);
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
    std::optional<formats::Replay> replay;
    if (!from_.empty() || !like_.empty())
      replay = machines::load_replay(from_.empty() ? like_ : from_, game_.set.overrides());
    formats::ReplayDraft draft{scenario_for(replay)};
    const machines::GamePointer game =
        from_.empty() ? game_.open(draft.scenario) : game_.set.load_only(from_).game;
    for (const fs::path& path : {route, attempt}) replays_.check(path);
    const machines::Traits& traits = game->traits();
    search::check_can_search(traits, "solve");
    if (!goal_ && traits.obeys_level && !search::has_goal(traits.level.value())) {
      throw InputError(draft.scenario.level_path, 1,
                       "no route found, because the level has no goal; mark one with G");
    }
    if (!like_.empty()) {
      if (reuse(game, replay.value(), draft)) return write_route(draft, route);
      if (!search::can_steer(machines::Playhead(game).columns())) return Exit::failed;
    }

    const search::Origin origin = from_.empty() ? game : search::Origin(game, replay.value());
    const search::Solution solution = search(origin);
    fmt::print("{}", describe(solution, origin, budget_.elapsed()));
    for (const formats::Step& step : origin.steps())
      draft.opening_lines.push_back(format_step(step, traits.player_count));
    draft.holds = solution.best.inputs;
    const std::string onward = from_.empty() ? "" : " onward from " + from_.filename().string();
    if (solution.result == search::Solution::Result::won) {
      draft.comment = fmt::format("A route to the goal, found by framelock solve{}.", onward);
      return write_route(draft, route);
    }
    draft.comment = fmt::format("The closest that framelock solve came to the goal{}.", onward);
    if (!attempt.empty() && !draft.holds.empty()) replays_.save(draft, attempt);
    if (!replay && !solution.is_proof()) advise_replays(game, draft.scenario);
    return Exit::failed;
  }

  // A replay stands in for a game that is not named. With --like its keys are left out, as its
  // `set` lines are, since a win that needs them is no win of the game.
  formats::Scenario scenario_for(const std::optional<formats::Replay>& replay) {
    if (!replay) return game_.load();
    if (game_.names_game() && !like_.empty()) return game_.load(replay->scenario.player_count);
    if (game_.names_game()) {
      check_is_game_of(*replay, game_.load());
    } else if (game_.names_tuning()) {
      throw InputError("name the level too, or drop --tuning to play the replay's own");
    }
    formats::Scenario scenario = replay->scenario;
    if (!like_.empty()) scenario.keys.clear();
    scenario.keep(game_.set.overrides());
    return scenario;
  }

  void check_is_game_of(const formats::Replay& replay, const formats::Scenario& named) const {
    const auto& pack = replay.scenario.pack;
    const bool are_built_in = pack && named.pack;
    const bool has_level = !search::replays_playing(named, {&replay.path, 1}).empty() ||
                           (are_built_in && pack->has_level(named.pack->level()));
    const bool has_tuning = !game_.names_tuning() ||
                            (are_built_in && pack->rules().tuning == named.pack->rules().tuning);
    if (has_level && has_tuning) return;
    throw InputError(replay.path,
                     "it plays another game, level or tuning than the one that is named; --from "
                     "needs none named, and --like tries its inputs on another");
  }

  // Puts the route in the draft, if it finds one.
  bool reuse(const machines::GamePointer& game, const formats::Replay& replay,
             formats::ReplayDraft& draft) const {
    constexpr double share_for_retiming = 0.75;
    const search::Reuse result = [&] {
      const report::StatusLine status;
      const search::Budget budget = budget_.budget(game->traits(), jobs_, share_for_retiming);
      return search::reuse_replay(game, replay,
                                  {goal_, budget_.showing_time(budget, status, "retiming")});
    }();
    fmt::print("{}\n", describe(result));
    if (!result.trial.has_won()) return false;
    draft.holds = result.trial.inputs;
    draft.comment = fmt::format("A route to the goal, made by framelock solve from {}.",
                                like_.filename().string());
    return true;
  }

  Exit write_route(formats::ReplayDraft& draft, const fs::path& route) const {
    draft.closing_expects = {goal_ ? goal_->text() : "status == won"};
    if (!route.empty()) replays_.save(draft, route);
    return Exit::ok;
  }

  void advise_replays(const machines::GamePointer& game, const formats::Scenario& scenario) const {
    std::vector<fs::path> nearby;
    // An empty path stands for the working folder.
    for (const fs::path& file : {fs::path(), scenario.game_path, scenario.level_path})
      std::ranges::copy(search::replays_beside(file), std::back_inserter(nearby));
    const std::vector<fs::path> replays = search::replays_playing(scenario, nearby);
    if (replays.empty()) return;
    const machines::Playhead start(game);
    const search::Goal goal(start, goal_);
    // Of those that are no likelier to win, the largest has the most play to build on.
    const auto likeliest = std::ranges::min_element(replays, {}, [&](const fs::path& replay) {
      std::error_code ignored;
      return std::pair(search::forecast(replay, goal, start.columns()),
                       -static_cast<std::intmax_t>(fs::file_size(replay, ignored)));
    });
    fmt::print(
        "Next: set out from a replay of this game, by adding one of these\n"
        "  --like {0}   tries its inputs, retimed if need be\n"
        "  --from {0}   goes on from its end\n",
        report::shell_word(*likeliest));
  }

  search::Solution search(const search::Origin& origin) const {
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
    return search::solve(origin,
                         {budget_.budget(origin.game()->traits(), jobs_), goal_, show_progress});
  }

  ScenarioOptions game_;
  std::string goal_text_;
  std::optional<formats::Condition> goal_;
  fs::path from_;
  fs::path like_;
  fs::path output_;
  fs::path closest_;
  ReplayOutput replays_;
  BudgetOptions budget_{Timed::always};
  int jobs_ = 0;
};

}  // namespace

void add_solve_command(Commands& commands) { add_commands<SolveCommand>(commands); }

}  // namespace framelock::cli
