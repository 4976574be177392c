#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "tools/verify/play.h"

namespace framelock::search {

// Checks the game file's `always` conditions for each player, as `verify` does.
class Invariants {
 public:
  // The playhead must outlive it. Throws if a condition makes no sense for the game.
  explicit Invariants(const machines::Playhead& playhead);

  // Returns the first that does not hold on the playhead's frame.
  std::optional<verify::FailedExpect> broken() const;

 private:
  const machines::Playhead& playhead_;
  std::vector<std::pair<formats::BoundCondition, std::size_t>> rules_;  // each with its line
};

}  // namespace framelock::search
