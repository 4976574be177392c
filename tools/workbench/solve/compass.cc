#include "tools/workbench/solve/compass.h"

#include <algorithm>
#include <cmath>

#include "tools/formats/error.h"

namespace framelock::workbench {
namespace {

// Without a level, places wrap round after this many tiles.
constexpr std::uint32_t places_across = 1024;
constexpr std::uint32_t places_down = 128;

constexpr std::uint32_t far_tiles = 100'000;
// What each missing coin, or the like, is taken to be worth.
constexpr double tiles_per_count = 8;

bool is_position(const formats::Columns& columns, const formats::BoundClause& clause) {
  return clause.subject().column == columns.x || clause.subject().column == columns.y;
}

}  // namespace

Compass::Compass(const machines::Playhead& start, const std::optional<formats::Condition>& goal)
    : tile_(sim::tile_size * start.traits().pose_scale), obeys_level_(start.traits().obeys_level) {
  const machines::Traits& traits = start.traits();
  const formats::Columns& columns = start.columns();
  if (!columns.x && !columns.y) {
    throw formats::InputError(traits.file,
                              "solve steers by the columns x and y, and it has neither");
  }
  if (goal) {
    goal_ = start.bind(*goal);
    knows_the_way_ =
        std::ranges::any_of(goal_, [&](auto& clause) { return is_position(columns, clause); });
    return;
  }
  if (!columns.status || (columns[*columns.status].choices.empty())) {
    throw formats::InputError(traits.file,
                              "it has no column status that can be won, so say what the goal is: "
                              "--goal 'x > 200'");
  }
  if (traits.level && has_goal(*traits.level) && columns.x && columns.y) {
    map_.emplace(traits, sim::Point{start.pose().x, start.pose().y});
    knows_the_way_ = true;
  }
}

std::size_t Compass::place_count() const {
  return map_ ? map_->place_count() : std::size_t{places_across} * places_down;
}

Compass::Bearing Compass::bearing(const machines::Playhead& playhead,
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
  for (const formats::BoundClause& clause : goal_) {
    const double shortfall = clause.shortfall(playhead.read(clause.subject()));
    tiles += is_position(playhead.columns(), clause) ? shortfall / sim::tile_size
                                                     : std::min(shortfall, 16.0) * tiles_per_count;
  }
  const auto distance = static_cast<std::uint32_t>(std::min<double>(std::ceil(tiles), far_tiles));
  return {static_cast<std::uint32_t>(pose.y / tile_) % places_down * places_across +
              static_cast<std::uint32_t>(pose.x / tile_) % places_across,
          distance, distance};
}

}  // namespace framelock::workbench
