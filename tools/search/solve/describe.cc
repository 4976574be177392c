#include "tools/search/solve/describe.h"

#include <fmt/core.h>

#include "tools/base/file.h"
#include "tools/base/text.h"

namespace framelock::search {

std::string_view why_no_route(Solution::Result result) {
  switch (result) {
    case Solution::Result::walled_off:
      return "the goal is walled off; no opening that the body fits leads to it";
    case Solution::Result::impossible:
      return "it is impossible; an exhaustive search tried every state the player can reach";
    case Solution::Result::exhausted:
      return "every state was tried without START or SELECT; if the game needs them, list its "
             "buttons";
    case Solution::Result::exhausted_alone:
      return "player 1 cannot get there while the others press nothing, but one may still exist";
    case Solution::Result::unsaved_state:
      return "the game keeps state outside its snapshots, so one may still exist; framelock fuzz "
             "finds where";
    case Solution::Result::out_of_memory:
      return "the search reached its --memory-limit, so one may still exist";
    default: return "the search reached its --time-limit, so one may still exist";
  }
}

std::string describe_reach(const Solution& solution, const Origin& origin) {
  const machines::Traits& traits = origin.game()->traits();
  const Attempt& best = solution.best;
  const std::string reach =
      solution.effort.knows_the_way
          ? fmt::format("closest: {} from the goal,", counted(best.tiles_short, "tile"))
          : "furthest:";
  return fmt::format("{} at x {}, y {} on frame {}", reach, best.feet.x / traits.pose_scale,
                     best.feet.y / traits.pose_scale, origin.frame() + count_frames(best.inputs));
}

std::string describe(const SolveProgress& progress) {
  std::string states = fmt::format("pass {}: {}", progress.pass, counted(progress.states, "state"));
  if (!progress.knows_the_way) return states;
  return fmt::format("{}, {} from the goal", states, counted(progress.tiles_short, "tile"));
}

std::string describe(const Solution& solution, const Origin& origin, double seconds) {
  const SolveProgress& effort = solution.effort;
  const std::uint32_t frames = count_frames(solution.best.inputs);
  std::string footer =
      fmt::format("searched {} and {} in {:.2f} s\n", counted(effort.states, "state"),
                  counted(effort.frames_simulated, "frame"), seconds);
  if (effort.crashes > 0) {
    footer += fmt::format("note: the game crashed {}; framelock fuzz shows how\n",
                          counted(effort.crashes, "time"));
  }
  const std::string onward =
      origin.replay().empty() ? "" : " from the end of " + printable_path(origin.replay());
  if (solution.result == Solution::Result::won) {
    return fmt::format("found a route of {}{}\n{}", counted(frames, "frame"), onward, footer);
  }
  return fmt::format("no route found{}: {}\n{}\n{}", onward, why_no_route(solution.result),
                     describe_reach(solution, origin), footer);
}

}  // namespace framelock::search
