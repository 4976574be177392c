#include "tools/workbench/solve/describe.h"

#include <fmt/core.h>

#include "tools/formats/text.h"

namespace framelock::workbench {
using formats::counted;
namespace {

std::string_view why_none(Solution::Result result) {
  switch (result) {
    case Solution::Result::walled_off:
      return "the goal is walled off; no opening that the body fits leads to it";
    case Solution::Result::impossible:
      return "it is impossible; an exhaustive search tried every state the player can reach";
    case Solution::Result::out_of_memory:
      return "the search reached its --memory-limit, so one may still exist";
    default: return "the search reached its --time-limit, so one may still exist";
  }
}

}  // namespace

std::string describe(const SolveProgress& progress) {
  return fmt::format("pass {}: {}, {} from the goal", progress.pass,
                     counted(progress.states, "state"), counted(progress.tiles_short, "tile"));
}

std::string describe(const Solution& solution, const sim::Model& model, double seconds) {
  const Attempt& best = solution.best;
  const std::uint32_t frames = count_frames(best.inputs);
  const std::string effort =
      fmt::format("searched {} and {} in {:.2f} s\n", counted(solution.effort.states, "state"),
                  counted(solution.effort.frames_simulated, "frame"), seconds);
  if (solution.result == Solution::Result::won) {
    return fmt::format("found a route of {}\n{}", counted(frames, "frame"), effort);
  }
  return fmt::format("no route found: {}\nclosest: {} from the goal, at x {}, y {} on frame {}\n{}",
                     why_none(solution.result), counted(best.tiles_short, "tile"),
                     best.feet.x / model.scale, best.feet.y / model.scale, frames, effort);
}

}  // namespace framelock::workbench
