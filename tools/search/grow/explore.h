#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "tools/search/budget.h"
#include "tools/search/grow/moments.h"
#include "tools/search/grow/probe.h"
#include "tools/search/lines/line_set.h"

namespace framelock::search {

// A state that runs start from: a replay's moment, or one that earlier runs reached from there.
struct Waypoint {
  const machines::GamePointer& game() const { return moment->replay->game; }
  const machines::Bookmark& mark() const { return inputs.empty() ? moment->mark : own_mark; }

  const Moment* moment = nullptr;
  Inputs inputs = {};  // since the moment
  machines::Bookmark own_mark = {};
};

// A run that was the first to reach some lines, or else a failure.
struct Discovery {
  std::shared_ptr<const Waypoint> from;
  Inputs inputs;
  LineSet lines = {};
  std::optional<GameFailure> failure = {};
};

struct ExploreOptions {
  std::uint64_t seed = 1;
  std::uint64_t frames = 0;
  std::size_t most_waypoints = 0;  // besides the moments
  Budget budget = {};
  std::function<void(std::uint64_t frames, std::size_t new_lines)> on_progress = {};
};

struct Exploration {
  std::vector<Discovery> discoveries;  // in the order in which they were made
  std::uint64_t frames = 0;
};

// Plays random inputs from the moments, and from wherever those reach new code or new ground, until
// the frames or the time are spent or all `line_count` lines are run. Threads change nothing.
Exploration explore(Prober& prober, std::span<const Moment> moments, observe::LinesRun known,
                    std::size_t line_count, const ExploreOptions& options);

}  // namespace framelock::search
