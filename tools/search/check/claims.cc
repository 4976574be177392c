#include "tools/search/check/claims.h"

#include <algorithm>

namespace framelock::search {

std::uint64_t discounted(std::uint64_t frames, const machines::Traits& game) {
  constexpr std::uint32_t largest_discount = 250;
  return frames / std::min(game.frame_cost, largest_discount);
}

std::uint64_t CheckContext::frames_allowed(std::uint64_t usual) const {
  return file.budget.value_or(discounted(usual, game->traits()));
}

Solution CheckContext::search(const std::optional<formats::Condition>& goal, std::uint64_t frames,
                              std::uint64_t tidying_frames) const {
  return solve(game, {.budget = budget,
                      .goal = goal,
                      .keep_going = [=](auto& so_far) { return so_far.frames_simulated < frames; },
                      .tidying_frames = tidying_frames});
}

}  // namespace framelock::search
