#pragma once

#include <cstdint>
#include <optional>

#include "tools/machines/playhead.h"

namespace framelock::search {

// What player 1 must reach.
class Goal {
 public:
  // With no condition, it is `status == won`. Throws if the game lacks what that needs. The
  // playhead must outlive it.
  Goal(const machines::Playhead& start, const std::optional<formats::Condition>& condition);

  bool is_met(const machines::Playhead& playhead, const machines::Pose& pose) const {
    return clauses_.empty() ? pose.status == sim::Status::won : playhead.holds(clauses_);
  }

  // There are none if no condition was given.
  const formats::BoundCondition& clauses() const { return clauses_; }

  bool needs_win() const { return needs_win_; }

  // Returns the last frame on which it can be met, if its condition sets one.
  std::optional<std::uint32_t> deadline() const { return deadline_; }

  // Returns its other clauses, if it has a deadline.
  const formats::Condition& without_deadline() const { return without_deadline_; }

  // Returns whether a later frame may meet it where an earlier one did not.
  bool rewards_waiting() const { return rewards_waiting_; }

 private:
  void find_deadline(std::optional<std::size_t> won_frame_column);

  formats::BoundCondition clauses_;
  formats::Condition without_deadline_;
  std::optional<std::uint32_t> deadline_;
  bool needs_win_ = true;
  bool rewards_waiting_ = false;
};

}  // namespace framelock::search
