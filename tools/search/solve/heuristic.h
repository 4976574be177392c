#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "tools/machines/playhead.h"
#include "tools/search/solve/goal.h"
#include "tools/search/solve/goal_map.h"

namespace framelock::search {

// Says how far a state is from the goal. It goes by the level's goal tiles where
// there are any, and otherwise by how far the columns are from meeting the goal's condition.
class Heuristic {
 public:
  struct Estimate {
    std::uint32_t place = 0;
    std::uint32_t distance = 0;     // tiles, or GoalMap::cut_off
    std::uint32_t tiles_short = 0;  // the distance, plus the height above the level
  };

  // Throws as Goal does.
  Heuristic(const machines::Playhead& start, const std::optional<formats::Condition>& goal);

  const Goal& goal() const { return goal_; }

  Estimate estimate(const machines::Playhead& playhead, const machines::Pose& pose) const;

  // Returns the goal's columns that are neither a clock nor part of a pose.
  std::vector<std::size_t> counter_columns(const formats::Columns& columns) const;

  std::size_t place_count() const;
  bool is_walled_off() const { return obeys_level_ && map_ && map_->is_walled_off(); }

  // Returns whether distances are in space. If they are not, the search only spreads out.
  bool knows_the_way() const { return knows_the_way_; }

 private:
  Goal goal_;
  std::optional<GoalMap> map_;
  std::int32_t tile_;  // in the pose's unit
  bool obeys_level_;
  bool knows_the_way_ = false;
};

}  // namespace framelock::search
