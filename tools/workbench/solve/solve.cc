#include "tools/workbench/solve/solve.h"

#include <algorithm>
#include <deque>
#include <optional>
#include <span>

#include "sim/tick.h"
#include "tools/workbench/shrink.h"

namespace framelock::workbench {
namespace {

using Result = Solution::Result;

constexpr std::uint64_t tidying_frames = 20'000'000;
constexpr std::size_t first_patience = 200'000;

struct Pass {
  Grain grain;
  std::size_t patience = 0;  // states in a row that reach no new place
};

std::optional<std::uint32_t> winning_frame(const sim::Rules& rules, const Inputs& inputs) {
  sim::World world = sim::start_world(rules, 1);
  for (const formats::Hold& hold : inputs) {
    for (std::uint32_t i = 0; i < hold.frames; ++i) {
      sim::tick(world, rules, hold.pads);
      if (world.players[0].status == sim::Status::won) return world.frame;
      if (world.players[0].status == sim::Status::dead) return std::nullopt;
    }
  }
  return std::nullopt;
}

// Runs passes from the coarsest grain to the exact. One that has stopped reaching new places gives
// way to the next, and is run again with more patience once all have had a turn.
class Solver {
 public:
  Solver(const sim::Rules& rules, const SolveOptions& options)
      : rules_(rules), options_(options), map_(rules) {}

  Solution run() {
    solution_.result = search();
    return solution_;
  }

 private:
  Result search() {
    std::deque<Pass> passes;
    for (const Grain& grain : grains) passes.push_back({grain, first_patience});
    for (; !passes.empty(); passes.pop_front()) {
      const Pass pass = passes.front();
      const Search::State state = run_pass(pass);
      if (state == Search::State::won) return Result::won;
      // One pass is enough to say how close a player can get to a goal behind a wall.
      if (map_.is_walled_off()) return Result::walled_off;
      if (state == Search::State::exhausted && pass.grain.is_exact()) return Result::impossible;
      if (is_stopped_) return Result::stopped;
      if (state == Search::State::running) passes.push_back({pass.grain, pass.patience * 8});
    }
    return Result::out_of_memory;
  }

  Search::State run_pass(const Pass& pass) {
    Search search(rules_, map_, pass.grain, options_.memory_bytes);
    const SolveProgress before = solution_.effort;
    Search::State state = Search::State::running;
    while (state == Search::State::running && !is_stopped_ &&
           search.states_since_discovery() < pass.patience) {
      state = search.advance(options_.jobs);
      solution_.effort = {before.pass + 1, before.states + search.state_count(),
                          before.frames_simulated + search.frames_simulated(),
                          std::min(before.tiles_short, search.tiles_short())};
      is_stopped_ = !options_.keep_going(solution_.effort);
    }
    if (state == Search::State::won || search.tiles_short() < solution_.best.tiles_short) {
      solution_.best = search.best();
    }
    return state;
  }

  const sim::Rules& rules_;
  const SolveOptions& options_;
  GoalMap map_;
  Solution solution_;
  bool is_stopped_ = false;
};

}  // namespace

bool has_goal(const sim::Level& level) {
  const std::span cells{level.cells, static_cast<std::size_t>(level.width) * level.height};
  return std::ranges::count(cells, static_cast<std::uint8_t>(sim::Tile::goal)) > 0;
}

Solution solve(const sim::Rules& rules, const SolveOptions& options) {
  Solution solution = Solver(rules, options).run();
  if (solution.result == Result::won) {
    const Trial wins = [&](const Inputs& inputs) { return winning_frame(rules, inputs); };
    solution.best.inputs = shrink(solution.best.inputs, wins, tidying_frames);
  }
  return solution;
}

}  // namespace framelock::workbench
