#include "tools/search/solve/goal_map.h"

#include <algorithm>
#include <queue>

namespace framelock::search {

using sim::Tile;

bool has_goal(const sim::Level& level) {
  const std::span cells{level.cells, static_cast<std::size_t>(level.width) * level.height};
  return std::ranges::count(cells, static_cast<std::uint8_t>(Tile::goal)) > 0;
}

GoalMap::GoalMap(const machines::Traits& traits, sim::Point start)
    : level_(traits.level.value()),
      tile_(sim::tile_size * traits.pose_scale),
      half_width_(traits.body_width * traits.pose_scale / 2),
      block_columns_(std::max((traits.body_width + sim::tile_size - 1) / sim::tile_size, 1)),
      block_rows_(std::max((traits.body_height + sim::tile_size - 1) / sim::tile_size, 1)),
      place_rows_(level_.height + block_rows_) {
  flood(Tile::solid | Tile::hazard, Tile::one_way);
  is_walled_off_ = distance(place_of(start)) == cut_off;
  if (is_walled_off_) flood(Tile::empty, Tile::empty);
}

std::size_t GoalMap::place_of(sim::Point feet) const {
  const std::int32_t row = std::clamp((feet.y - 1 + tile_) / tile_, 0, place_rows_ - 1);
  const std::int32_t column = std::clamp((feet.x - half_width_) / tile_, 0, level_.width - 1);
  return static_cast<std::size_t>(row) * level_.width + column;
}

Tile GoalMap::tiles_in(std::size_t place, std::int32_t rows) const {
  const std::int32_t left = static_cast<std::int32_t>(place) % level_.width;
  const std::int32_t bottom = static_cast<std::int32_t>(place) / level_.width - 1;
  Tile found = Tile::empty;
  for (std::int32_t up = 0; up < rows; ++up) {
    for (std::int32_t across = 0; across < block_columns_; ++across) {
      // A body may be partly within a slope's tile, and ladders and springs stop nobody.
      const Tile tile = level_.at(left + across, bottom - up);
      if (tile <= Tile::pen) found = found | tile;
    }
  }
  return found;
}

// Fills breadth first from the goals, so each step is a move of the body taken backward.
void GoalMap::flood(Tile barriers, Tile floors) {
  const auto width = static_cast<std::size_t>(level_.width);
  distances_.assign(width * place_rows_, cut_off);
  std::queue<std::size_t> edge;
  const auto reach = [&](std::size_t place, std::uint32_t tiles) {
    if (distances_[place] != cut_off || any_of(tiles_in(place, block_rows_), barriers)) return;
    distances_[place] = tiles;
    edge.push(place);
  };
  for (std::size_t place = 0; place < place_count(); ++place) {
    if (any_of(tiles_in(place, block_rows_), Tile::goal)) reach(place, 0);
  }
  for (; !edge.empty(); edge.pop()) {
    const std::size_t place = edge.front();
    const std::uint32_t further = distances_[place] + 1;
    if (place % width > 0) reach(place - 1, further);
    if (place % width + 1 < width) reach(place + 1, further);
    if (place + width < place_count()) reach(place + width, further);
    if (place >= width && !any_of(tiles_in(place, 1), floors)) reach(place - width, further);
  }
}

}  // namespace framelock::search
