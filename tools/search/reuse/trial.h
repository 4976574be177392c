#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>

#include "tools/search/inputs.h"
#include "tools/search/repair/scorer.h"
#include "tools/verify/play.h"

namespace framelock::search {

// Holds what came of playing some inputs towards a goal.
struct Trial {
  bool has_won() const { return why_lost.empty(); }

  Inputs inputs;                         // up to the frame that settled it
  std::string why_lost = {};             // such as "player 1 dies on frame 40"; it is safe to print
  verify::Playthrough playthrough = {};  // of a win
};

// Plays input and `wait` lines until player 1 meets the goal. They lose if the player dies first,
// the deadline passes, the game crashes or an `always` breaks. The playhead stands at the
// game's start, and `replay` is for messages.
Trial try_route(machines::Playhead& playhead, const std::optional<formats::Condition>& goal,
                std::span<const formats::Step> steps, const std::filesystem::path& replay);

// Makes scorers that judge a timing in the same way, and give it a point once it has won.
ScorerFactory route_scorer(std::optional<formats::Condition> goal);

}  // namespace framelock::search
