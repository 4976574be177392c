#include "tools/workbench/solve/solve.h"

#include <algorithm>
#include <optional>
#include <span>

#include "sim/tick.h"
#include "tools/workbench/shrink.h"

namespace framelock::workbench {
namespace {

constexpr std::uint64_t tidying_frames = 10'000'000;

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

// Runs a search until it ends or is told to stop, and adds what it did to `solution`.
Search::State run_pass(Search search, const SolveOptions& options, Solution& solution) {
  const SolveProgress before = solution.effort;
  Search::State state = Search::State::running;
  do {
    state = search.advance(options.jobs);
    solution.effort = {before.pass + 1, before.states + search.state_count(),
                       before.frames_simulated + search.frames_simulated(),
                       std::min(before.tiles_short, search.tiles_short())};
  } while (state == Search::State::running && options.keep_going(solution.effort));
  if (state == Search::State::won || search.tiles_short() < solution.best.tiles_short) {
    solution.best = search.best();
  }
  return state;
}

}  // namespace

bool has_goal(const sim::Level& level) {
  const std::span cells{level.cells, static_cast<std::size_t>(level.width) * level.height};
  return std::ranges::count(cells, static_cast<std::uint8_t>(sim::Tile::goal)) > 0;
}

Solution solve(const sim::Rules& rules, const SolveOptions& options) {
  using Result = Solution::Result;
  const GoalMap map(rules);
  Solution solution;
  for (const Grain& grain : grains) {
    const auto state = run_pass({rules, map, grain, options.memory_bytes}, options, solution);
    if (state == Search::State::won) {
      const Trial wins = [&](const Inputs& inputs) { return winning_frame(rules, inputs); };
      solution.best.inputs = shrink(solution.best.inputs, wins, tidying_frames);
      solution.result = Result::won;
      break;
    }
    // One pass is enough to say how close a player can get to a goal behind a wall.
    solution.result = map.is_walled_off()               ? Result::walled_off
                      : state == Search::State::running ? Result::stopped
                      : state == Search::State::full    ? Result::out_of_memory
                                                        : Result::impossible;
    if (solution.result == Result::walled_off || solution.result == Result::stopped) break;
  }
  return solution;
}

}  // namespace framelock::workbench
