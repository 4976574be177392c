#pragma once

// The columns of a trace, and their values as users write them.

#include <algorithm>
#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "sim/field_text.h"
#include "sim/fields.h"

namespace framelock::formats {

inline constexpr std::size_t frame_column = 0;
inline constexpr std::size_t player_column = 1;
inline constexpr std::size_t first_field_column = 2;

inline constexpr auto columns = [] {
  std::array<sim::Field, first_field_column + sim::player_fields.size()> all{};
  all[frame_column].name = "frame";
  all[player_column].name = "player";
  std::copy(sim::player_fields.begin(), sim::player_fields.end(), all.begin() + first_field_column);
  return all;
}();

consteval std::size_t column_named(std::string_view name) {
  std::size_t index = 0;
  while (columns.at(index).name != name) ++index;
  return index;
}

using ColumnSet = std::bitset<columns.size()>;

// Whether any of these is the result of a frame, and not just its place or its input.
inline bool holds_state(ColumnSet set) {
  return set.reset(frame_column).reset(player_column).reset(column_named("buttons")).any();
}

// One player after one frame. Values are as shown: lengths are in 1/sim::shown_per_pixel pixel.
using Row = std::array<std::int64_t, columns.size()>;

Row row_of(const sim::World& world, std::size_t seat, std::int32_t scale);

// In any letter case. An unknown name throws, and suggests the nearest.
std::size_t find_column(std::string_view name);

// These throw on text that is no such value.
std::int64_t parse_cell(std::size_t column, std::string_view text);
sim::Pad parse_buttons(std::string_view text);

std::string format_cell(std::size_t column, std::int64_t shown);
std::string format_buttons(sim::Pad pad);

}  // namespace framelock::formats
