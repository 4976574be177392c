#include "tools/workbench/solve/solve.h"

#include <algorithm>
#include <deque>

#include "tools/formats/error.h"
#include "tools/workbench/shrink.h"

namespace framelock::workbench {
namespace {

constexpr std::size_t first_patience = 200'000;

struct Pass {
  Grain grain;
  bool minds_time = false;
  std::size_t patience = 0;  // states in a row that reach no new place
};

// Runs passes from the coarsest grain to the exact. One that has stopped reaching new places gives
// way to the next, and is run again with more patience once all have had a turn.
class Solver {
 public:
  Solver(const machines::GamePointer& game, const SolveOptions& options)
      : options_(options),
        start_(game),
        compass_(start_, options.goal),
        survey_(Survey::of(game, options.budget)),
        quest_{game, survey_, compass_, options.budget} {
    // A pose says only how a player moves, and the goal may count something else, such as coins.
    if (game->traits().has_full_pose) survey_.landmarks = compass_.tallies(start_.columns());
  }

  Solution run() {
    // Tidying often saves the few frames that a coarse search loses, and no route at all is proof
    // that there is no quick one.
    if (const auto& any_time = compass_.goal_without_deadline(); !any_time.clauses.empty()) {
      SolveOptions leisurely = options_;
      leisurely.goal = any_time;
      Solution first = Solver(quest_.game, leisurely).run();
      if (first.result != Solution::Result::won ||
          count_frames(first.best.inputs) <= compass_.deadline()) {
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
  Solution::Result search() {
    using enum Solution::Result;
    const std::size_t patience =
        std::max<std::size_t>(first_patience / start_.traits().frame_cost, 2000);
    std::deque<Pass> passes;
    for (const Grain& grain : grains) {
      passes.push_back({grain, false, patience});
      if (survey_.is_restless && !grain.is_exact()) passes.push_back({grain, true, patience});
    }
    for (; !passes.empty(); passes.pop_front()) {
      const Pass pass = passes.front();
      const Search::State state = run_pass(pass);
      if (state == Search::State::won) return won;
      // One pass is enough to say how close a player can get to a goal behind a wall.
      if (compass_.is_walled_off()) return walled_off;
      if (state == Search::State::exhausted && pass.grain.is_exact()) {
        return start_.traits().buttons != sim::Pad{} && is_saved_whole() ? impossible : exhausted;
      }
      if (is_stopped_) return stopped;
      if (state == Search::State::running)
        passes.push_back({pass.grain, pass.minds_time, pass.patience * 8});
    }
    return out_of_memory;
  }

  Search::State run_pass(const Pass& pass) {
    Search search(quest_, pass.grain, pass.minds_time);
    const SolveProgress before = solution_.effort;
    Search::State state = Search::State::running;
    while (state == Search::State::running && !is_stopped_ &&
           search.states_since_discovery() < pass.patience) {
      state = search.advance();
      solution_.effort = {before.pass + 1,
                          before.states + search.state_count(),
                          before.frames_simulated + search.frames_simulated(),
                          before.crashes + search.crashes(),
                          std::min(before.tiles_short, search.tiles_short()),
                          compass_.knows_the_way()};
      is_stopped_ = !options_.keep_going(solution_.effort) || !options_.budget.has_time();
    }
    if (state == Search::State::won || search.tiles_short() < solution_.best.tiles_short) {
      solution_.best = search.best();
    }
    return state;
  }

  bool is_saved_whole() {
    start_.play(solution_.best.inputs, [] { return true; });
    return start_.machine().is_saved_whole();
  }

  std::optional<std::uint32_t> winning_frame(machines::Playhead& playhead,
                                             const Inputs& inputs) const {
    bool has_won = false;
    try {
      playhead.play(inputs, [&] {
        const machines::Pose pose = playhead.pose();
        has_won = compass_.is_at_goal(playhead, pose);
        return !has_won && pose.status != sim::Status::dead;
      });
    } catch (const machines::Fault& fault) {
      if (fault.is_slow) throw;
    }
    return has_won ? std::optional(playhead.frame()) : std::nullopt;
  }

  void tidy(Inputs& inputs) {
    const machines::Bookmark start = start_.bookmark();
    const Trial wins = [&](const Inputs& edited) {
      start_.go_to(start);
      return options_.budget.has_time() ? winning_frame(start_, edited) : std::nullopt;
    };
    inputs = shrink(inputs, wins, options_.tidying_frames / start_.traits().frame_cost);
    if (machines::Playhead fresh(quest_.game); !winning_frame(fresh, inputs)) {
      throw formats::InputError(
          start_.traits().file,
          "a route was found that does not play again, so the game keeps state "
          "outside its snapshots; framelock fuzz finds where");
    }
  }

  const SolveOptions& options_;
  machines::Playhead start_;
  Compass compass_;
  Survey survey_;
  Quest quest_;
  Solution solution_;
  bool is_stopped_ = false;
};

}  // namespace

Solution solve(const machines::GamePointer& game, const SolveOptions& options) {
  check_can_search(game->traits(), "solve");
  return Solver(game, options).run();
}

}  // namespace framelock::workbench
