#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <functional>
#include <span>

#include "tools/base/error.h"
#include "tools/base/file.h"
#include "tools/base/text.h"
#include "tools/cli/commands.h"
#include "tools/cli/options.h"
#include "tools/cli/search/budget_options.h"
#include "tools/formats/kinds.h"
#include "tools/formats/replay_text.h"
#include "tools/machines/loader/load_replay.h"
#include "tools/observe/build.h"
#include "tools/search/fuzz/describe.h"
#include "tools/search/repair/describe.h"
#include "tools/search/repair/rewrite.h"
#include "tools/search/reuse/describe.h"
#include "tools/search/reuse/forecast.h"
#include "tools/search/same_game.h"
#include "tools/search/solve/describe.h"
#include "tools/verify/report/terminal.h"
#include "tools/verify/suite.h"

namespace framelock::cli {
namespace fs = std::filesystem;
namespace {

// Returns where each input's replay goes: `output` itself for one input, unless it is a folder, and
// else NAME.replay in that folder. All are empty if `output` is. Throws if two collide.
std::vector<fs::path> outputs_for(std::span<const fs::path> inputs, const fs::path& output) {
  std::vector<fs::path> outputs(inputs.size(), output);
  std::error_code ignored;
  if (output.empty()) return outputs;
  if (output.has_filename() && !fs::is_directory(output, ignored)) {
    if (inputs.size() == 1) return outputs;
    if (formats::replay_files.has(output) || fs::exists(output, ignored))
      throw InputError(output, "there are several files to write, so name a folder");
  }
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    outputs[i] /= (inputs[i].empty() ? "route" : inputs[i].stem().string()) + ".replay";
    const std::size_t first = std::ranges::find(outputs, outputs[i]) - outputs.begin();
    if (first == i) continue;
    throw InputError(outputs[i],
                     fmt::format("it would be written for both {} and {}; take each by itself",
                                 inputs[first].string(), inputs[i].string()));
  }
  return outputs;
}

// Runs `job` on each input, and returns the worst result. With several inputs, each has its name
// printed first, and bad input in one does not stop the rest.
Exit for_each_file(std::span<const fs::path> inputs, std::string_view success,
                   const std::function<Exit(std::size_t)>& job) {
  if (inputs.size() == 1) return job(0);
  std::vector<Exit> exits;
  report::ErrorSet errors;
  for (const fs::path& input : inputs) {
    fmt::print("{}:\n", printable_path(input));
    std::fflush(stdout);
    try {
      exits.push_back(job(exits.size()));
    } catch (const InputError& error) {
      report::print_error(errors.add(error) ? error.what() : "it has the same error as above");
      exits.push_back(Exit::bad_input);
    } catch (const machines::Fault& fault) {
      report::print_error(fmt::format("{}: {}", printable_path(input), fault.text()));
      exits.push_back(Exit::failed);
    }
    fmt::print("\n");
  }
  fmt::print("{} of {} {}\n", std::ranges::count(exits, Exit::ok), exits.size(), success);
  return exits.empty() ? Exit::ok : std::ranges::max(exits);
}

// Returns the budget, made to show the seconds that have passed whenever a search looks at it.
search::Budget showing_time(search::Budget budget, const BudgetOptions& clock,
                            const report::StatusLine& status, std::string_view activity) {
  budget.has_time = [&clock, &status, activity, has_time = budget.has_time,
                     shown = std::make_shared<std::atomic<int>>(-1)] {
    const auto seconds = static_cast<int>(clock.elapsed());
    if (shown->load() != seconds && shown->exchange(seconds) != seconds)
      status.show(fmt::format("{}, {} s", activity, seconds));
    return has_time();
  };
  return budget;
}

class SolveCommand : public Command {
 public:
  Usage usage() override {
    return {
        "solve", "Find a route to the goal of each level, and write it as a replay",
        game_.options_for_many(budget_.options_with({
            {"--goal", "CONDITION", &goal_text_, "Such as 'x > 200'; by default, 'status == won'"},
            {"--from", "REPLAY", &from_, "Go on from the end of this replay, in its game"},
            {"--like", "REPLAY", &like_, "First try this replay's inputs, retimed if need be"},
            {"-o,--output", "FILE", &output_,
             "Write the route to this .replay file, or each route into this folder"},
            {"--closest", "FILE", &closest_,
             "Likewise for the closest attempt, if there is no route"},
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
                                  {goal_, showing_time(budget, budget_, status, "retiming")});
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

class RepairCommand : public Command {
 public:
  Usage usage() override {
    return {"repair", "Find a small change of timing that meets a replay's expect lines again",
            budget_.options_with(
                {{"REPLAY", "", &paths_, ".replay files, or folders to search for them", true},
                 {"-o,--output", "FILE", &output_,
                  "Write the repaired replay here, or each one into this folder"},
                 {"--in-place", "", &is_in_place_, "Write each repaired replay over its own file"},
                 {"--against", "OLD.elf", &against_,
                  "Prefer a timing that runs the same source lines as in this build"},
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
        showing_time(budget_.budget(script.game->traits(), jobs_), budget_, status, "searching");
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
                replays_.force_option(),
            }))};
  }

  Exit run() override {
    formats::ReplayDraft draft{game_.load(players_)};
    const machines::GamePointer game = game_.open(draft.scenario);
    replays_.check(output_);
    const auto [finding, frames] = search(game);
    if (!finding) {
      fmt::print(
          "nothing broke in {} from seed {}{}\n", counted(frames, "frame"), seed_,
          std::cmp_less(frames, frames_) ? ", which is all that the --time-limit allowed" : "");
      return Exit::ok;
    }
    fmt::print("{} seed {}: {}", report::coloured(report::Tone::bad, "FAIL"), seed_,
               describe(*finding, players_));
    fill_draft(draft, *finding);
    if (!output_.empty() && !draft.holds.empty()) replays_.save(draft, output_);
    return Exit::failed;
  }

 private:
  search::FuzzResult search(const machines::GamePointer& game) const {
    const report::StatusLine status;
    search::FuzzOptions options{.seed = static_cast<std::uint64_t>(seed_),
                                .frames = static_cast<std::uint64_t>(frames_),
                                .budget = budget_.budget(game->traits(), jobs_)};
    for (const std::string& text : nevers_)
      options.nevers.push_back(formats::Condition::parse(text));
    options.on_progress = [&](std::uint64_t played) {
      status.show(fmt::format("fuzzing {}/{}", played, frames_));
    };
    return search::fuzz(game, options);
  }

  ScenarioOptions game_;
  std::vector<std::string> nevers_;
  fs::path output_;
  ReplayOutput replays_;
  std::int64_t seed_ = 1;
  std::int64_t frames_ = 5'000'000;
  int players_ = 1;
  BudgetOptions budget_{Timed::if_slow};
  int jobs_ = 0;
};

}  // namespace

void add_input_commands(Commands& commands) {
  add_commands<SolveCommand, RepairCommand, FuzzCommand>(commands);
}

}  // namespace framelock::cli
