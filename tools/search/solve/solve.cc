#include "tools/search/solve/solve.h"

#include <algorithm>
#include <deque>

#include "tools/base/error.h"
#include "tools/search/shrink.h"

namespace framelock::search {
namespace {

constexpr std::size_t first_patience = 200'000;
constexpr std::uint64_t first_frames_for_a_guess = 100'000'000;  // of native code
constexpr std::uint32_t growth_per_round = 8;

struct Pass {
  // The last two guess that something which no column shows is in the way.
  enum class Kind : std::uint8_t { plain, timed, hidden_state, hidden_clock };

  Resolution resolution;
  sim::Pad buttons;
  Kind kind = Kind::plain;
  std::uint64_t effort = 1;  // a multiple of the first round's

  bool is_guess() const { return kind >= Kind::hidden_state; }
};

// Runs passes from the coarsest resolution to the exact. One that has stopped reaching new places
// gives way to the next, and is run again with more patience once all have had a turn.
class Solver {
 public:
  Solver(const Origin& origin, const SolveOptions& options)
      : options_(options),
        budget_(options.budget, origin.game()),
        start_(origin.playhead()),
        heuristic_(start_, options.goal),
        survey_(Survey::of(origin, budget_)),
        problem_{origin, survey_, heuristic_, budget_} {
    // A pose says only how a player moves, and the goal may count something else, such as coins.
    if (start_.hints() != nullptr) survey_.counters = heuristic_.counter_columns(start_.columns());
  }

  Solution run() {
    // Tidying often saves the few frames that a coarse search loses, and no route at all is proof
    // that there is no quick one.
    if (const auto& any_time = heuristic_.goal().without_deadline(); !any_time.clauses.empty()) {
      SolveOptions no_deadline = options_;
      no_deadline.goal = any_time;
      Solution first = Solver(problem_.origin, no_deadline).run();
      if (first.result != Solution::Result::won ||
          problem_.origin.frame() + count_frames(first.best.inputs) <=
              heuristic_.goal().deadline()) {
        return first;
      }
      solution_.effort = first.effort;
      solution_.effort.tiles_short = GoalMap::cut_off;
    }
    solution_.result = search();
    if (solution_.result == Solution::Result::won) tidy(solution_.best.inputs);
    return solution_;
  }

 private:
  std::deque<Pass> first_round() const {
    using enum Pass::Kind;
    const machines::Traits& traits = start_.traits();
    const sim::Pad buttons = survey_.buttons;
    const bool needs_time = survey_.changes_while_idle || heuristic_.goal().rewards_waiting();
    std::deque<Pass> passes;
    for (const Resolution& resolution : std::span(resolutions).first(resolutions.size() - 1)) {
      const bool is_first = passes.empty();
      passes.push_back({resolution, buttons});
      if (needs_time) passes.push_back({resolution, buttons, timed});
      if (is_first && start_.hints() == nullptr)
        passes.push_back({resolution, buttons, hidden_state});
    }
    if (start_.hints() == nullptr) {
      if (!needs_time) passes.push_back({resolutions[0], buttons, hidden_clock});
      // The survey misses a button whose effect is hidden too.
      if (buttons != searched_buttons(traits))
        passes.push_back({resolutions[0], searched_buttons(traits), hidden_state});
      passes.push_back({resolutions[2], buttons, hidden_state});
    }
    passes.push_back({resolutions.back(), buttons, goal_reads_a_clock() ? timed : plain});
    return passes;
  }

  // If it does, states with one fingerprint may differ in whether they meet the goal.
  bool goal_reads_a_clock() const {
    return heuristic_.goal().rewards_waiting() ||
           std::ranges::any_of(heuristic_.counter_columns(start_.columns()),
                               [&](std::size_t column) {
                                 return start_.columns()[column].name.starts_with("anim");
                               });
  }

  Solution::Result search() {
    using enum Solution::Result;
    const sim::Pad all_buttons = searched_buttons(start_.traits());
    for (std::deque<Pass> passes = first_round(); !passes.empty(); passes.pop_front()) {
      Pass pass = passes.front();
      if (pass.is_guess() && !hidden_) hidden_.emplace(problem_.origin, all_buttons, budget_);
      if (pass.kind == Pass::Kind::hidden_clock && !hidden_->has_clock()) continue;
      const Search::State state = run_pass(pass);
      if (state == Search::State::won) return won;
      // One pass is enough to say how close a player can get to a goal behind a wall.
      if (heuristic_.is_walled_off()) return walled_off;
      if (state == Search::State::exhausted && pass.resolution.is_exact()) {
        if (pass.buttons == all_buttons) return what_was_proved();
        pass.buttons = all_buttons;
        passes.push_back(pass);
      }
      if (is_stopped_) return stopped;
      pass.effort *= growth_per_round;
      if (state == Search::State::running) passes.push_back(pass);
    }
    return out_of_memory;
  }

  // Call this once the exact pass has run out of states.
  Solution::Result what_was_proved() {
    using enum Solution::Result;
    start_.play(solution_.best.inputs, [] { return true; });
    if (!start_.traits().is_saved_whole()) return unsaved_state;
    if (start_.seats() > 1) return exhausted_alone;
    return start_.traits().buttons == sim::Pad{} ? exhausted : impossible;
  }

  Search::State run_pass(const Pass& pass) {
    using enum Pass::Kind;
    const std::uint32_t cost = start_.traits().frame_cost;
    const std::uint64_t patience = pass.effort * std::max<std::size_t>(first_patience / cost, 2000);
    // A guess must not use up a slow game's time before the finer resolutions have had their turn.
    const std::uint64_t most_frames =
        pass.is_guess() ? pass.effort * (first_frames_for_a_guess / cost) : UINT64_MAX;
    StateKey::Detail detail{.minds_time = pass.kind == timed || pass.kind == hidden_clock};
    if (pass.kind == hidden_state) {
      detail.hidden = &*hidden_;
      // To wait with each of the buttons that seem to do nothing would take too long.
      detail.waits_for_hidden = hidden_->has_clock() && pass.buttons == survey_.buttons;
    }
    Search search(problem_, {pass.resolution, pass.buttons, detail});
    const SolveProgress before = solution_.effort;
    Search::State state = Search::State::running;
    while (state == Search::State::running && !is_stopped_ &&
           search.states_since_discovery() < patience && search.frames_simulated() < most_frames) {
      state = search.advance();
      solution_.effort = {before.pass + 1,
                          before.states + search.state_count(),
                          before.frames_simulated + search.frames_simulated(),
                          before.crashes + search.crashes(),
                          std::min(before.tiles_short, search.tiles_short()),
                          heuristic_.knows_the_way()};
      is_stopped_ = !options_.keep_going(solution_.effort) || !options_.budget.has_time();
    }
    if (state == Search::State::won || search.tiles_short() < solution_.best.tiles_short) {
      solution_.best = search.best();
    }
    return state;
  }

  // The frame counts from the origin.
  std::optional<std::uint32_t> winning_frame(machines::Playhead& playhead,
                                             const Inputs& inputs) const {
    bool has_won = false;
    try {
      playhead.play(inputs, [&] {
        const machines::Pose pose = playhead.pose();
        has_won = heuristic_.goal().is_met(playhead, pose);
        return !has_won && pose.status != sim::Status::dead;
      });
    } catch (const machines::Fault& fault) {
      if (fault.is_slow) throw;
    }
    return has_won ? std::optional(playhead.frame() - problem_.origin.frame()) : std::nullopt;
  }

  void tidy(Inputs& inputs) {
    const machines::Bookmark start = start_.bookmark();
    const EventFinder wins = [&](const Inputs& edited) {
      start_.go_to(start);
      return options_.budget.has_time() ? winning_frame(start_, edited) : std::nullopt;
    };
    inputs = shrink(inputs, wins, options_.tidying_frames / start_.traits().frame_cost);
    if (machines::Playhead fresh = problem_.origin.play_afresh(); !winning_frame(fresh, inputs)) {
      throw InputError(start_.traits().file,
                       "a route was found that does not play again, so the game keeps state "
                       "outside its snapshots; framelock fuzz finds where");
    }
  }

  const SolveOptions& options_;
  StateBudget budget_;
  machines::Playhead start_;
  Heuristic heuristic_;
  Survey survey_;
  std::optional<HiddenState> hidden_;  // found when a pass first needs it
  Problem problem_;
  Solution solution_;
  bool is_stopped_ = false;
};

}  // namespace

bool can_steer(const formats::Columns& columns) { return columns.x || columns.y; }

Solution solve(const machines::GamePointer& game, const SolveOptions& options) {
  return solve(Origin(game), options);
}

Solution solve(const Origin& origin, const SolveOptions& options) {
  const machines::Traits& traits = origin.game()->traits();
  check_can_search(traits, "solve");
  const machines::Playhead start = origin.playhead();
  if (!can_steer(start.columns()))
    throw InputError(traits.file, "solve steers by the columns x and y, and it has neither");
  if (origin.frame() > 0) {
    if (Goal(start, options.goal).is_met(start, start.pose())) return {Solution::Result::won};
    if (start.pose().status == sim::Status::dead) {
      throw InputError(origin.replay(),
                       "player 1 is dead at its end; shorten it with framelock cut --to");
    }
  }
  return Solver(origin, options).run();
}

}  // namespace framelock::search
