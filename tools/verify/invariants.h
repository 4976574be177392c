#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "tools/verify/play.h"

namespace framelock::verify {

// Checks the game file's `always` conditions for each player.
class Invariants {
 public:
  // The playhead must outlive it. Throws if a condition makes no sense for the game.
  explicit Invariants(const machines::Playhead& playhead);

  // Returns the first that does not hold on the playhead's frame.
  std::optional<FailedExpect> broken() const;
  // Returns all that do not hold there, and checks those no more.
  std::vector<FailedExpect> take_broken();

 private:
  struct Rule {
    formats::BoundCondition condition;
    std::size_t line = 0;
  };

  std::optional<FailedExpect> check(const Rule& rule) const;

  const machines::Playhead& playhead_;
  std::vector<Rule> rules_;
};

}  // namespace framelock::verify
