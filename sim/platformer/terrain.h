#pragma once

// Terrain treats tiles as shapes. A slope is solid below its floor, so a body rests on a corner.

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>

#include "sim/platformer/geometry.h"

namespace framelock::platformer {

// Each kind of tile is a bit, so that a scan can gather what it meets.
enum Stuff : std::uint8_t {
  solid = FRAMELOCK_SOLID,
  one_way = FRAMELOCK_ONE_WAY,
  hazard = FRAMELOCK_HAZARD,
  goal = FRAMELOCK_GOAL,
  ladder = FRAMELOCK_LADDER,
  spring = FRAMELOCK_SPRING,
  slope = 128,
};

inline constexpr auto stuff_of_tile = [] {
  std::array<std::uint8_t, 256> table{};
  for (const Stuff stuff : {solid, one_way, hazard, goal, ladder, spring}) table[stuff] = stuff;
  for (std::size_t each = FRAMELOCK_RISE; each <= FRAMELOCK_FALL_LOW; ++each) table[each] = slope;
  return table;
}();

inline constexpr std::int32_t no_floor = std::numeric_limits<std::int32_t>::max();

// Returns the greatest height of a slope between two distances from its tile's left edge. It rounds
// up from the low end, so that mirrored slopes agree.
constexpr std::int32_t slope_height(std::uint8_t kind, std::int32_t from, std::int32_t to) {
  const std::int32_t risen = std::min(to, tile);
  const std::int32_t unfallen = tile - at_least_zero(from);
  switch (kind) {
    case FRAMELOCK_RISE: return risen;
    case FRAMELOCK_FALL: return unfallen;
    case FRAMELOCK_RISE_LOW: return (risen + 1) >> 1;
    case FRAMELOCK_RISE_HIGH: return (tile + risen + 1) >> 1;
    case FRAMELOCK_FALL_HIGH: return (tile + unfallen + 1) >> 1;
    default: return (unfallen + 1) >> 1;
  }
}

// Beyond the sides all is wall. Above and below all is empty.
struct Terrain {
  const std::uint8_t* tiles = nullptr;
  std::int32_t width = 0;  // tiles
  std::int32_t height = 0;

  constexpr bool has_column(std::int32_t column) const { return is_below(column, width); }

  constexpr std::uint8_t at(std::int32_t column, std::int32_t row) const {
    if (!has_column(column)) return FRAMELOCK_SOLID;
    return is_below(row, height) ? tiles[row * width + column] : std::uint8_t{FRAMELOCK_EMPTY};
  }

  constexpr unsigned stuff_at(std::int32_t column, std::int32_t row) const {
    return stuff_of_tile[at(column, row)];
  }

  // Returns the kinds of tile in one column, from one row to another.
  constexpr unsigned stuff_along(std::int32_t column, std::int32_t first, std::int32_t last) const {
    unsigned found = 0;
    for (std::int32_t row = first; row <= last; ++row) found |= stuff_at(column, row);
    return found;
  }

  // Returns the kinds of tile in one column, at the heights of `box`.
  constexpr unsigned stuff_beside(const Bounds& box, std::int32_t column) const {
    return stuff_along(column, tile_after(box.top), tile_before(box.bottom));
  }

  // Returns the kinds of tile in one row, across the width of `box`.
  constexpr unsigned stuff_across(const Bounds& box, std::int32_t row) const {
    if (box.left < 0 || box.right > width * tile) return solid;
    if (!is_below(row, height)) return 0;
    const std::int32_t row_start = row * width;
    const std::uint8_t* const cells = tiles + row_start;
    std::uint32_t column = whole_tiles_in(box.left);
    unsigned found = 0;
    do {
      found |= stuff_of_tile[cells[column]];
    } while (++column * tile < static_cast<std::uint32_t>(box.right));
    return found;
  }

  [[gnu::noinline]] constexpr unsigned stuff_in(const Bounds& box) const {
    unsigned found = 0;
    for (std::int32_t row = tile_after(box.top); row * tile < box.bottom; ++row) {
      found |= stuff_across(box, row);
    }
    return found;
  }

  // Returns the highest point of a slope between two places across the level.
  constexpr std::int32_t slope_top(std::int32_t column, std::int32_t row, std::int32_t left,
                                   std::int32_t right) const {
    const std::int32_t edge = column * tile;
    return (row + 1) * tile - slope_height(at(column, row), left - edge, right - edge);
  }

  // Returns the highest of one row's `floors` that is under `box`, or `no_floor`. Only the top of a
  // ladder is a floor.
  [[gnu::noinline]] constexpr std::int32_t floor_in(std::int32_t row, Bounds box,
                                                    unsigned floors) const {
    std::int32_t highest = no_floor;
    for (std::int32_t column = tile_after(box.left); column * tile < box.right; ++column) {
      const unsigned stuff = has_column(column) ? stuff_at(column, row) & floors : 0;
      if (stuff == 0 || (stuff == ladder && stuff_at(column, row - 1) == ladder)) continue;
      const std::int32_t top =
          stuff == slope ? slope_top(column, row, box.left, box.right) : row * tile;
      if (top >= box.bottom) highest = std::min(highest, top);
    }
    return highest;
  }

  // Returns the first floor from the bottom of `box` down to `reach` below it, or `no_floor`.
  constexpr std::int32_t floor_below(const Bounds& box, std::int32_t reach) const {
    const std::int32_t lowest = std::min(box.bottom + reach, height * tile);
    for (std::int32_t row = at_least_zero(tile_after(box.bottom)); row * tile <= lowest; ++row) {
      const std::int32_t floor = floor_in(row, box, solid | one_way | slope | ladder);
      if (floor <= lowest) return floor;
    }
    return no_floor;
  }

 private:
  // Returns false for a negative index too.
  static constexpr bool is_below(std::int32_t index, std::int32_t count) {
    return static_cast<std::uint32_t>(index) < static_cast<std::uint32_t>(count);
  }
};

}  // namespace framelock::platformer
