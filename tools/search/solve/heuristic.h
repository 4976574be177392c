#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "tools/machines/playhead.h"
#include "tools/search/solve/goal_map.h"

namespace framelock::search {

// Says whether a state is at the goal, and how far from it. It goes by the level's goal tiles where
// there are any, and otherwise by how far the columns are from meeting the goal's condition.
class Heuristic {
 public:
  struct Estimate {
    std::uint32_t place = 0;
    std::uint32_t distance = 0;     // tiles, or GoalMap::cut_off
    std::uint32_t tiles_short = 0;  // the distance, plus the height above the level
  };

  // With no condition, the goal is `status == won`. Throws if the game lacks what that needs.
  Heuristic(const machines::Playhead& start, const std::optional<formats::Condition>& goal);

  bool is_at_goal(const machines::Playhead& playhead, const machines::Pose& pose) const {
    return goal_.empty() ? pose.status == sim::Status::won : playhead.holds(goal_);
  }

  Estimate estimate(const machines::Playhead& playhead, const machines::Pose& pose) const;

  // Returns the last frame on which the goal can be met, if its condition sets one.
  std::optional<std::uint32_t> deadline() const { return deadline_; }

  // Returns the goal's other clauses, if it has a deadline.
  const formats::Condition& goal_without_deadline() const { return without_deadline_; }

  // Returns the goal's columns that are neither a clock nor part of a pose.
  std::vector<std::size_t> counter_columns(const formats::Columns& columns) const;

  // Returns whether a later frame may meet the goal where an earlier one did not.
  bool rewards_waiting() const { return rewards_waiting_; }

  std::size_t place_count() const;
  bool is_walled_off() const { return obeys_level_ && map_ && map_->is_walled_off(); }

  // Returns whether distances are in space. If they are not, the search only spreads out.
  bool knows_the_way() const { return knows_the_way_; }

 private:
  void find_deadline(std::optional<std::size_t> won_frame_column, bool is_win);

  formats::BoundCondition goal_;
  formats::Condition without_deadline_;
  std::optional<std::uint32_t> deadline_;
  std::optional<GoalMap> map_;
  std::int32_t tile_;  // in the pose's unit
  bool obeys_level_;
  bool knows_the_way_ = false;
  bool rewards_waiting_ = false;
};

}  // namespace framelock::search
