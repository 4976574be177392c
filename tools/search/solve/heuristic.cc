#include "tools/search/solve/heuristic.h"

#include <algorithm>
#include <cmath>

#include "tools/search/survey.h"

namespace framelock::search {
namespace {

// Without a level, places wrap round after this many tiles.
constexpr std::uint32_t places_across = 1024;
constexpr std::uint32_t places_down = 128;

constexpr std::uint32_t far_tiles = 100'000;
// Each missing coin, or the like, counts as this many tiles.
constexpr double tiles_per_count = 8;

bool is_position(const formats::Columns& columns, const formats::BoundClause& clause) {
  return clause.subject().column == columns.x || clause.subject().column == columns.y;
}

}  // namespace

Heuristic::Heuristic(const machines::Playhead& start, const std::optional<formats::Condition>& goal)
    : goal_(start, goal),
      tile_(sim::tile_size * start.traits().pose_scale),
      obeys_level_(start.traits().obeys_level) {
  const machines::Traits& traits = start.traits();
  const formats::Columns& columns = start.columns();
  knows_the_way_ = std::ranges::any_of(goal_.clauses(),
                                       [&](auto& clause) { return is_position(columns, clause); });
  if (goal_.needs_win() && traits.level && has_goal(*traits.level) && columns.x && columns.y) {
    map_.emplace(traits, sim::Point{start.pose().x, start.pose().y});
    knows_the_way_ = true;
  }
}

std::vector<std::size_t> Heuristic::counter_columns(const formats::Columns& columns) const {
  std::vector<std::size_t> found;
  for (const formats::BoundClause& clause : goal_.clauses()) {
    const std::size_t column = clause.subject().column;
    if (column >= formats::first_game_column && !is_in_pose(columns, column) &&
        column != columns.find("won_frame")) {
      found.push_back(column);
    }
  }
  return found;
}

std::size_t Heuristic::place_count() const {
  return map_ ? map_->place_count() : std::size_t{places_across} * places_down;
}

Heuristic::Estimate Heuristic::estimate(const machines::Playhead& playhead,
                                        const machines::Pose& pose) const {
  if (map_) {
    const auto place = static_cast<std::uint32_t>(map_->place_of({pose.x, pose.y}));
    std::uint32_t distance = map_->distance(place);
    if (distance == GoalMap::cut_off) {
      if (obeys_level_) return {place, distance, distance};
      distance = far_tiles;
    }
    return {place, distance, distance + std::max(-pose.y / tile_, 0)};
  }
  double tiles = 0;
  for (const formats::BoundClause& clause : goal_.clauses()) {
    const double shortfall = clause.shortfall(playhead.read(clause.subject()));
    tiles += is_position(playhead.columns(), clause) ? shortfall / sim::tile_size
                                                     : std::min(shortfall, 16.0) * tiles_per_count;
  }
  const auto distance = static_cast<std::uint32_t>(std::min<double>(std::ceil(tiles), far_tiles));
  return {static_cast<std::uint32_t>(pose.y / tile_) % places_down * places_across +
              static_cast<std::uint32_t>(pose.x / tile_) % places_across,
          distance, distance};
}

}  // namespace framelock::search
