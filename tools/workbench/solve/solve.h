#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

#include "sim/rules.h"
#include "tools/workbench/solve/search.h"

namespace framelock::workbench {

struct SolveProgress {
  std::size_t pass = 0;  // from 1
  std::uint64_t states = 0;
  std::uint64_t frames_simulated = 0;
  std::uint32_t tiles_short = GoalMap::cut_off;
};

struct SolveOptions {
  std::size_t memory_bytes = std::size_t{1} << 30;
  int jobs = 0;  // one for each core
  // Asked every few milliseconds. The search has no clock of its own.
  std::function<bool(const SolveProgress&)> keep_going = [](const SolveProgress&) { return true; };
};

struct Solution {
  enum class Result : std::uint8_t {
    won,
    walled_off,  // no opening that the body fits leads to a goal
    impossible,  // every state that the player can reach was tried
    stopped,     // by `keep_going`
    out_of_memory,
  };

  Result result = Result::stopped;
  Attempt best;  // the route, or the attempt that came closest
  SolveProgress effort;
};

bool has_goal(const sim::Level& level);

// Finds inputs that take player 1 to a goal without dying. The level must have one.
Solution solve(const sim::Rules& rules, const SolveOptions& options = {});

}  // namespace framelock::workbench
