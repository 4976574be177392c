#include <fmt/core.h>

#include "tools/base/text.h"
#include "tools/search/check/claims.h"
#include "tools/search/reuse/describe.h"
#include "tools/search/solve/describe.h"

namespace framelock::search {
namespace {

// A search for a route ends when it finds one, so it gets more frames than a search for a `never`.
constexpr std::uint64_t usual_beatable_frames = 50'000'000;

std::string why_unbeaten(const Solution& solution) {
  const bool was_cut_short = solution.result == Solution::Result::stopped ||
                             solution.result == Solution::Result::out_of_memory;
  if (!was_cut_short) return std::string(why_no_route(solution.result));
  return fmt::format("no route was found in {} of search, though one may exist",
                     counted(solution.effort.frames_simulated, "frame"));
}

ClaimSearch search_for_route(const CheckContext& context,
                             const std::optional<formats::Condition>& goal, std::uint64_t frames) {
  const Solution solution = context.search(goal, frames, 0);
  verify::ClaimResult claim_result{.holds = solution.result == Solution::Result::won,
                                   .frames_searched = solution.effort.frames_simulated};
  claim_result.finding =
      claim_result.holds
          ? fmt::format("a route of {} was found",
                        counted(count_frames(solution.best.inputs), "frame"))
          : fmt::format("{}; {}", why_unbeaten(solution), describe_reach(solution, context.game));
  return {claim_result, solution.best.inputs};
}

}  // namespace

ClaimSearch check_beatable(const CheckContext& context,
                           const std::optional<formats::Condition>& goal) {
  const machines::Traits& traits = context.game->traits();
  if (!goal && traits.obeys_level && !has_goal(traits.level.value())) {
    return {{.finding = "the level has no goal"}};
  }
  const std::uint64_t allowed = context.frames_allowed(usual_beatable_frames);
  // In a fast game, a search afresh is often quicker than a long retiming.
  const std::uint64_t for_retiming = traits.is_slow() ? allowed : allowed / 4;
  const std::optional<Reuse> reuse =
      reuse_any(context.game, context.start, context.replays, {goal, context.budget, for_retiming});
  if (!reuse) return search_for_route(context, goal, allowed);
  const Trial& trial = reuse->trial;
  if (trial.has_won()) {
    return {.claim_result = {.holds = true,
                             .finding = describe(*reuse),
                             .frames_searched = reuse->frames_played},
            .inputs = trial.inputs,
            .playthrough = trial.playthrough};
  }
  ClaimSearch outcome =
      can_steer(context.start.columns())
          ? search_for_route(context, goal, allowed)
          : ClaimSearch{{.finding = "a search for a route needs the columns x and y"},
                        trial.inputs};
  outcome.claim_result.frames_searched += reuse->frames_played;
  if (!outcome.claim_result.holds) outcome.claim_result.finding += "; " + describe(*reuse);
  return outcome;
}

}  // namespace framelock::search
