#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "tools/machines/game.h"

namespace framelock::search {

bool has_goal(const sim::Level& level);

// Measures how far each place is from a goal, for a body that could fly. A place is a block of as
// many tiles as the body always covers, so wherever the body can go, its block can go too.
class GoalMap {
 public:
  // The game must have a level. Lengths are in the unit of its poses.
  GoalMap(const machines::Traits& traits, sim::Point start);

  // If the goal is walled off, no inputs win, and distances are measured through the walls.
  bool is_walled_off() const { return is_walled_off_; }

  std::size_t place_count() const { return distances_.size(); }
  std::size_t place_of(sim::Point feet) const;

  // Returns a number of tiles, or `cut_off`.
  std::uint32_t distance(std::size_t place) const { return distances_[place]; }
  static constexpr std::uint32_t cut_off = UINT32_MAX;

 private:
  // Returns every kind of tile in the lowest `rows` rows of a block.
  sim::Tile tiles_in(std::size_t place, std::int32_t rows) const;
  void flood(sim::Tile barriers, sim::Tile floors);

  sim::Level level_;
  std::int32_t tile_;
  std::int32_t half_width_;  // of the body
  std::int32_t block_columns_;
  std::int32_t block_rows_;
  // Places are named by their bottom left tile. Their first row, -1, stands for all of the sky.
  std::int32_t place_rows_;
  std::vector<std::uint32_t> distances_;
  bool is_walled_off_ = false;
};

}  // namespace framelock::search
