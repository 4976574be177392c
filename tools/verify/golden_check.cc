#include "tools/verify/golden_check.h"

#include <algorithm>

#include "tools/base/error.h"

namespace framelock::verify {

bool is_meant_whole(const formats::TraceReader& golden, const machines::Traits& game) {
  return game.runs_user_code && golden.provenance() != formats::Provenance{};
}

GoldenCheck::GoldenCheck(formats::TraceReader& golden, const machines::Playhead& playhead)
    : golden_(golden),
      columns_(playhead.columns()),
      seats_(playhead.seats()),
      comparer_(golden.names(), columns_.traced_names()),
      in_golden_(golden) {
  std::vector<std::size_t> order;
  golden.lines().here([&] {
    for (std::size_t i = 0; const auto place : comparer_.counterparts()) {
      if (place) order.push_back(*place);
      if (!place && columns_.are_fixed) columns_.index_of(golden.names()[i]);
      ++i;
    }
  });
  // A ROM with no watch is held to its pictures.
  if (std::ranges::none_of(golden.names(), formats::holds_state) &&
      !is_meant_whole(golden, playhead.traits())) {
    golden.lines().fail("no column holds any state, so nothing could be checked");
  }
  if (order.size() == golden.names().size()) formats_.resize(seats_, {columns_, order});
  if (!columns_.status) return;
  for (const auto& [raw, name] : columns_[*columns_.status].choices) {
    if (machines::status_named(name) == sim::Status::won) won_raw_ = raw;
    if (machines::status_named(name) == sim::Status::dead) dead_raw_ = raw;
  }
}

inline RowPlace GoldenCheck::place_of(const Pairing& pairing) const {
  RowPlace row_place{pairing.now[formats::frame_column].raw,
                     pairing.now[formats::player_column].raw};
  if (!columns_.status) return row_place;
  const auto [raw, word] = pairing.now[*columns_.status];
  if (word != nullptr) row_place.status = machines::status_named(*word);
  if (raw == formats::Value::unreadable) return row_place;
  if (raw == won_raw_) row_place.status = sim::Status::won;
  if (raw == dead_raw_) row_place.status = sim::Status::dead;
  return row_place;
}

void GoldenCheck::add(Pairing& pairing) {
  const RowPlace row_place = place_of(pairing);
  comparer_.advance_new(row_place);
  if (comparer_.has_diverged()) return read_golden(pairing);
  if (!formats_.empty() && golden_.skip(formats_[pairing.seat](pairing.now))) {
    comparer_.advance_old(row_place);
    pairing.agrees = true;
    return;
  }
  read_golden(pairing);
  compare_cells(pairing);
  pairing.diverges = comparer_.has_diverged();
}

bool GoldenCheck::add_rest(Pairing& pairing) {
  pairing = {.seat =
                 static_cast<std::size_t>(std::max<std::int64_t>(comparer_.old_place().player, 0)) %
                 seats_};
  read_golden(pairing);
  if (pairing.golden == nullptr) return false;
  pairing.diverges = !comparer_.has_diverged();
  comparer_.compare(pairing.golden, nullptr);
  return true;
}

void GoldenCheck::read_golden(Pairing& pairing) {
  pairing.golden = golden_.next();
  if (pairing.golden == nullptr) return;
  const RowPlace row_place = in_golden_.find(*pairing.golden, comparer_.old_place(),
                                             static_cast<std::int64_t>(pairing.seat) + 1);
  comparer_.advance_old(row_place);
  pairing.golden_seat = std::clamp<std::int64_t>(row_place.player, 1, sim::max_players) - 1;
}

void GoldenCheck::compare_cells(const Pairing& pairing) {
  std::vector<std::string> now;
  for (const formats::Column& column : columns_.traced())
    now.push_back(column.text(pairing.now[now.size()]));
  const formats::Cells new_row(now.begin(), now.end());
  if (pairing.golden == nullptr) return comparer_.compare(nullptr, &new_row);

  std::vector<std::string> before(pairing.golden->begin(), pairing.golden->end());
  for (std::size_t i = 0; i < before.size(); ++i) {
    const auto place = comparer_.counterparts()[i];
    if (!place || before[i] == now[*place]) continue;
    try {
      before[i] = columns_[*place].respelt(before[i]);
    } catch (const InputError& error) {
      // Otherwise it may be a value that the column once had.
      if (columns_.are_fixed) golden_.lines().fail(error.what());
    }
  }
  const formats::Cells old_row(before.begin(), before.end());
  comparer_.compare(&old_row, &new_row, /*minds_lost_columns=*/true);
}

}  // namespace framelock::verify
