#include "tools/search/solve/heuristic.h"

#include <algorithm>
#include <cmath>

#include "tools/base/error.h"
#include "tools/base/text.h"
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

bool needs_win(const formats::Columns& columns, const formats::BoundClause& clause) {
  return clause.subject().column == columns.status && clause.subject().seat == 0 &&
         clause.clause().op == formats::Clause::Op::equal &&
         machines::status_named(clause.clause().value) == sim::Status::won;
}

}  // namespace

Heuristic::Heuristic(const machines::Playhead& start, const std::optional<formats::Condition>& goal)
    : tile_(sim::tile_size * start.traits().pose_scale), obeys_level_(start.traits().obeys_level) {
  const machines::Traits& traits = start.traits();
  const formats::Columns& columns = start.columns();
  if (!columns.x && !columns.y) {
    throw InputError(traits.file, "solve steers by the columns x and y, and it has neither");
  }
  if (goal) {
    goal_ = start.bind(*goal);
    knows_the_way_ =
        std::ranges::any_of(goal_, [&](auto& clause) { return is_position(columns, clause); });
    const bool is_win =
        std::ranges::any_of(goal_, [&](auto& clause) { return needs_win(columns, clause); });
    find_deadline(columns.find("won_frame"), is_win);
    if (!is_win) return;
  } else if (!columns.status || columns[*columns.status].choices.empty()) {
    throw InputError(traits.file,
                     "it has no column status that can be won, so say what the goal is: "
                     "--goal 'x > 200', or in a check: beatable x > 200");
  }
  if (traits.level && has_goal(*traits.level) && columns.x && columns.y) {
    map_.emplace(traits, sim::Point{start.pose().x, start.pose().y});
    knows_the_way_ = true;
  }
}

void Heuristic::find_deadline(std::optional<std::size_t> won_frame_column, bool is_win) {
  using enum formats::Clause::Op;
  for (const formats::BoundClause& each : goal_) {
    const auto [seat, column] = each.subject();
    const formats::Clause& clause = each.clause();
    const bool is_clock = column == formats::frame_column || column == won_frame_column;
    const bool is_now = column == formats::frame_column || (is_clock && is_win && seat == 0);
    if (is_now && (clause.op == less || clause.op == less_or_equal)) {
      const double last = parse_number(clause.value).value_or(0) - (clause.op == less ? 1 : 0);
      deadline_ = static_cast<std::uint32_t>(
          std::clamp<double>(last, 0, deadline_.value_or(formats::max_replay_frames)));
    } else {
      without_deadline_.clauses.push_back(clause);
      rewards_waiting_ = rewards_waiting_ || is_clock;
    }
  }
  if (!deadline_) without_deadline_ = {};
}

std::vector<std::size_t> Heuristic::counter_columns(const formats::Columns& columns) const {
  std::vector<std::size_t> found;
  for (const formats::BoundClause& clause : goal_) {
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

}  // namespace framelock::search
