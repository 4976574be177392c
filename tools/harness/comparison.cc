#include "tools/harness/comparison.h"

#include <algorithm>

#include "tools/harness/causes.h"

namespace framelock::harness {

using formats::frame_column;
using formats::player_column;
using formats::Row;

bool Comparison::outcome_changed() const {
  const auto ends_alike = [](const Outcome& a, const Outcome& b) {
    return (a.won_frame == 0) == (b.won_frame == 0) &&
           (a.first_death_frame == 0) == (b.first_death_frame == 0);
  };
  return knows_outcomes() && !std::ranges::equal(old_outcomes, new_outcomes, ends_alike);
}

Comparer::Comparer(formats::ColumnSet old_columns, formats::ColumnSet new_columns)
    : old_{old_columns}, new_{new_columns}, result_{old_columns & new_columns} {}

void Comparer::Side::advance(const Row& row, const Side* alongside) {
  constexpr std::size_t status_column = formats::column_named("status");

  player = columns[player_column] ? row[player_column]
           : alongside != nullptr ? alongside->player
                                  : 1;
  frame = columns[frame_column] ? row[frame_column] : frame + (player == 1 ? 1 : 0);
  if (!columns[status_column] || player < 1 || player > sim::max_players) return;
  Outcome& outcome = outcomes[static_cast<std::size_t>(player - 1)];
  const auto status = static_cast<sim::Status>(row[status_column]);
  if (status == sim::Status::won && outcome.won_frame == 0) outcome.won_frame = frame;
  if (status == sim::Status::dead && outcome.first_death_frame == 0)
    outcome.first_death_frame = frame;
}

bool Comparer::add(const Row* old_row, const Row* new_row) {
  if (new_row != nullptr) new_.advance(*new_row, nullptr);
  if (old_row != nullptr) old_.advance(*old_row, new_row != nullptr ? &new_ : nullptr);
  const Side& side = new_row != nullptr ? new_ : old_;
  const auto player =
      static_cast<std::size_t>(std::clamp<std::int64_t>(side.player, 1, sim::max_players));
  result_.player_count = std::max(result_.player_count, player);
  if (result_.divergence) return false;

  if (old_row == nullptr || new_row == nullptr) {
    using Kind = Divergence::Kind;
    result_.divergence = {old_row == nullptr ? Kind::old_ends : Kind::new_ends, side.frame,
                          side.player};
    return true;
  }
  if (*old_row == *new_row) return false;
  formats::ColumnSet differing;
  for (std::size_t i = 0; i < differing.size(); ++i) {
    differing[i] = result_.checked[i] && (*old_row)[i] != (*new_row)[i];
  }
  if (differing.none()) return false;
  result_.divergence = {
      Divergence::Kind::values, side.frame, side.player, differing, *old_row, *new_row};
  return true;
}

Comparison Comparer::finish(const formats::Provenance& old_source,
                            const formats::Provenance& new_source) {
  result_.old_frames = old_.frame;
  result_.new_frames = new_.frame;
  result_.old_outcomes = old_.outcomes;
  result_.new_outcomes = new_.outcomes;
  if (result_.divergence) result_.causes = find_causes(old_source, new_source);
  return result_;
}

}  // namespace framelock::harness
