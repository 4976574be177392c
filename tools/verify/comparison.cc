#include "tools/verify/comparison.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "tools/base/file.h"
#include "tools/base/text.h"
#include "tools/formats/buttons.h"
#include "tools/formats/cell.h"
#include "tools/formats/column.h"
#include "tools/machines/machine.h"
#include "tools/verify/causes.h"

namespace framelock::verify {
using formats::Cells;
using formats::TraceReader;
namespace {

std::optional<std::int64_t> count_in(const Cells& cells, std::optional<std::size_t> place) {
  if (!place) return std::nullopt;
  const auto number = parse_number(cells[*place]);
  if (!number || std::abs(*number) > 1e15) return std::nullopt;
  return static_cast<std::int64_t>(*number);
}

// The built-in physics' words may be in any letter case, and buttons in any order.
bool same_in_column(std::string_view column, std::string_view a, std::string_view b) {
  if (formats::same_cell(a, b)) return true;
  constexpr std::array<std::string_view, 3> built_in_words{"facing", "anim", "status"};
  if (find_name(built_in_words, column)) return equal_ignoring_case(a, b);
  if (!equal_ignoring_case(column, "buttons")) return false;
  return std::ranges::is_permutation(split(a, '+'), split(b, '+'), equal_ignoring_case);
}

}  // namespace

std::string list_columns(std::span<const std::string> names) {
  constexpr std::size_t most_listed = 12;
  return listed(std::vector<std::string_view>(names.begin(), names.end()), most_listed);
}

Places places_of(const Outcomes& outcomes) {
  Places places{};
  for (std::size_t seat = 0; seat < places.size(); ++seat) {
    const auto is_ahead = [&](const Outcome& other) {
      return other.won_frame != 0 && other.won_frame < outcomes[seat].won_frame;
    };
    if (outcomes[seat].won_frame != 0)
      places[seat] = 1 + static_cast<int>(std::ranges::count_if(outcomes, is_ahead));
  }
  return places;
}

bool Comparison::outcome_changed() const {
  const auto both_die_or_neither = [](const Outcome& a, const Outcome& b) {
    return (a.first_death_frame == 0) == (b.first_death_frame == 0);
  };
  return knows_outcomes && (places_of(old_outcomes) != places_of(new_outcomes) ||
                            !std::ranges::equal(old_outcomes, new_outcomes, both_die_or_neither));
}

RowPlaceFinder::RowPlaceFinder(const TraceReader& trace)
    : frame_(trace.find("frame")), player_(trace.find("player")), status_(trace.find("status")) {}

RowPlace RowPlaceFinder::find(const Cells& cells, const RowPlace& last,
                              std::int64_t likely_player) const {
  const std::int64_t player = count_in(cells, player_).value_or(likely_player);
  return {count_in(cells, frame_).value_or(last.frame + (player == 1 ? 1 : 0)), player,
          status_ ? machines::status_named(cells[*status_]) : sim::Status::playing};
}

Comparer::Comparer(std::vector<std::string> old_names, std::vector<std::string> new_names)
    : old_{std::move(old_names)}, new_{std::move(new_names)} {
  std::map<std::string, std::size_t> unmatched;
  for (const std::string& name : new_.names) unmatched.emplace(lowered(name), unmatched.size());
  for (const std::string& name : old_.names) {
    const auto found = unmatched.extract(lowered(name));
    counterparts_.push_back(found ? std::optional(found.mapped()) : std::nullopt);
    if (found && found.key() == "status") result_.knows_outcomes = true;
    if (!found) result_.dropped.push_back(name);
  }
  result_.unchecked = result_.dropped;
  for (const std::string& name : new_.names) {
    if (unmatched.contains(lowered(name))) result_.unchecked.push_back(name);
  }
  std::erase_if(result_.unchecked, [](const std::string& name) {
    return equal_ignoring_case(name, "frame") || equal_ignoring_case(name, "player");
  });
}

bool Comparer::shares_state() const {
  return std::ranges::any_of(counterparts_, [&](std::optional<std::size_t> place) {
    return place && formats::holds_state(new_.names[*place]);
  });
}

void Comparer::note_outcome(Side& side) {
  const auto [frame, player, status] = side.row_place;
  if (player < 1 || player > sim::max_players) return;
  const auto seat = static_cast<std::size_t>(player - 1);
  result_.player_count = std::max(result_.player_count, seat + 1);
  side.outcomes[seat].note(status, frame);
}

void Comparer::compare(const Cells* old_row, const Cells* new_row, bool minds_lost_columns) {
  if (has_diverged()) return;
  const RowPlace& row_place = (new_row != nullptr ? new_ : old_).row_place;
  Divergence found{Divergence::Kind::values, row_place.frame, row_place.player};
  if (old_row == nullptr || new_row == nullptr) {
    found.kind = old_row == nullptr ? Divergence::Kind::old_ends : Divergence::Kind::new_ends;
    result_.divergence = found;
    return;
  }
  std::multimap<std::size_t, Divergence::Mismatch> in_new_order;
  for (std::size_t i = 0; i < counterparts_.size(); ++i) {
    const std::string_view before = (*old_row)[i];
    const auto place = counterparts_[i];
    if (place && !same_in_column(old_.names[i], before, (*new_row)[*place])) {
      in_new_order.insert(
          {*place, {new_.names[*place], std::string(before), std::string((*new_row)[*place])}});
    } else if (!place && minds_lost_columns) {
      in_new_order.insert({SIZE_MAX, {old_.names[i], std::string(before), "-"}});
      has_lost_columns_ = true;
      std::erase(result_.unchecked, old_.names[i]);
    }
  }
  for (const auto& [place, mismatch] : in_new_order) found.mismatches.push_back(mismatch);
  if (!found.mismatches.empty()) result_.divergence = found;
}

Comparison Comparer::finish(const formats::Provenance& old_source,
                            const formats::Provenance& new_source) {
  result_.old_frames = old_.row_place.frame;
  result_.new_frames = new_.row_place.frame;
  result_.old_outcomes = old_.outcomes;
  result_.new_outcomes = new_.outcomes;
  if (!result_.divergence) return result_;
  const bool has_same_inputs = !old_source.inputs.empty() && old_source.inputs == new_source.inputs;
  if (result_.divergence->kind == Divergence::Kind::old_ends && has_same_inputs) {
    result_.causes = {
        "the golden is cut short: it was made from these inputs, and ends before them"};
  } else if (has_lost_columns_) {
    result_.causes = {
        printable(fmt::format("the game no longer has: {}", list_columns(result_.dropped)))};
  } else {
    result_.causes = find_causes(old_source, new_source);
  }
  return result_;
}

Comparison diff(const std::filesystem::path& old_trace, const std::filesystem::path& new_trace) {
  std::ifstream old_file = open_file(old_trace);
  std::ifstream new_file = open_file(new_trace);
  TraceReader before(old_file, old_trace, TraceReader::Source::unknown);
  TraceReader now(new_file, new_trace, TraceReader::Source::unknown);
  Comparer comparer(before.names(), now.names());
  if (!comparer.shares_state()) {
    throw InputError(new_trace, now.names_line(), "the traces share no state column");
  }
  for (const RowPlaceFinder in_old(before), in_new(now);;) {
    const Cells* const old_row = before.next();
    const Cells* const new_row = now.next();
    if (old_row == nullptr && new_row == nullptr) {
      return comparer.finish(before.provenance(), now.provenance());
    }
    if (new_row != nullptr) comparer.advance_new(in_new.find(*new_row, comparer.new_place(), 1));
    if (old_row != nullptr) {
      const std::int64_t player = new_row != nullptr ? comparer.new_place().player : 1;
      comparer.advance_old(in_old.find(*old_row, comparer.old_place(), player));
    }
    comparer.compare(old_row, new_row);
  }
}

}  // namespace framelock::verify
