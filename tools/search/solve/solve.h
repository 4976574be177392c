#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>

#include "tools/search/solve/search.h"

namespace framelock::search {

struct SolveProgress {
  std::size_t pass = 0;  // from 1
  std::uint64_t states = 0;
  std::uint64_t frames_simulated = 0;
  std::uint64_t crashes = 0;  // each crash of the game counts as a dead end
  std::uint32_t tiles_short = GoalMap::cut_off;
  bool knows_the_way = true;  // or else `tiles_short` is no distance
};

struct SolveOptions {
  Budget budget = {};
  std::optional<formats::Condition> goal = {};  // by default, status == won
  // This is called every few milliseconds, and stops the search as the budget can.
  std::function<bool(const SolveProgress&)> keep_going = [](const SolveProgress&) { return true; };
  std::uint64_t tidying_frames = 20'000'000;  // to spend on making a route shorter and plainer
};

struct Solution {
  enum class Result : std::uint8_t {
    won,
    walled_off,       // no opening that the body fits leads to a goal
    impossible,       // every state that the player can reach was tried
    exhausted,        // all were tried, but the game lists no buttons and may need START or SELECT
    exhausted_alone,  // all were tried, but the other players pressed nothing
    unsaved_state,    // no snapshot is left to try, but the game keeps state outside them
    stopped,          // by the budget's time or by `keep_going`
    out_of_memory,
  };

  // Returns whether no route exists.
  bool is_proof() const { return result == Result::walled_off || result == Result::impossible; }

  Result result = Result::stopped;
  Attempt best;  // the route, or the attempt that came closest
  SolveProgress effort;
};

// Returns whether `solve` can search a game with these columns.
bool can_steer(const formats::Columns& columns);

// These find inputs that take player 1 to the goal without dying. The inputs begin at the origin.
Solution solve(const Origin& origin, const SolveOptions& options = {});
Solution solve(const machines::GamePointer& game, const SolveOptions& options = {});

}  // namespace framelock::search
