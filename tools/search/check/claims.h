#pragma once

// These search for and against the claims of one check.

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

#include "tools/formats/check.h"
#include "tools/search/solve/solve.h"
#include "tools/verify/verify.h"

namespace framelock::search {

// Divides frames by a slow game's cost, but only so far that a search can still find something.
std::uint64_t discounted(std::uint64_t frames, const machines::Traits& game);

// Every claim of a check shares this.
struct CheckContext {
  // Returns the check's `budget` line, or else the usual frames for this game.
  std::uint64_t frames_allowed(std::uint64_t usual) const;

  Solution search(const std::optional<formats::Condition>& goal, std::uint64_t frames,
                  std::uint64_t tidying_frames) const;

  const formats::CheckFile& file;
  machines::GamePointer game;
  machines::Playhead& start;
  Budget budget;
  std::vector<std::filesystem::path> replays;  // that play the same game and level
};

// Holds a claim's result, and the inputs that show it.
struct ClaimSearch {
  verify::ClaimResult claim_result;
  Inputs inputs = {};
  std::optional<formats::Clause> culprit = {};
  std::optional<verify::Playthrough> playthrough = {};  // of the inputs, if they have had one
};

ClaimSearch check_beatable(const CheckContext& context,
                           const std::optional<formats::Condition>& goal);

}  // namespace framelock::search
