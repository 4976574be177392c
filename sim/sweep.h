#pragma once

// All models share this box sweep. It looks, in order, at only the columns and rows that the box
// newly enters, so nothing tunnels and a frame that enters none costs almost nothing.

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "sim/body.h"
#include "sim/level.h"

namespace framelock::sim {

enum class Way { left, right, up, down };

// An extent is the columns or the rows that a body covers.
struct Extent {
  std::int32_t first = 0;
  std::int32_t last = 0;
};

template <class Body>
constexpr Extent columns_of(const Body& body) {
  return {Body::tile_after(body.left()), Body::tile_before(body.right())};
}

// Returns only the rows within the level, which may be none.
template <class Body>
constexpr Extent rows_of(const Body& body, const Level& level) {
  return {std::max<std::int32_t>(Body::tile_after(body.top()), 0),
          std::min(Body::tile_before(body.bottom()), level.height - 1)};
}

// Returns every kind of tile from one cell to another. A side of `Pixels` spans at most three.
template <std::int32_t Pixels>
constexpr Tile tiles_along(const std::uint8_t* cells, Extent extent, std::int32_t stride) {
  static_assert(Pixels <= 2 * tile_size);
  const auto at = [&](std::ptrdiff_t index) { return static_cast<Tile>(cells[index * stride]); };
  const Tile ends = at(extent.first) | at(extent.last);
  return Pixels <= tile_size ? ends : ends | at((extent.first + extent.last) >> 1);
}

template <class Body>
constexpr Tile tiles_in_column(std::int32_t column, Extent rows, const Level& level) {
  if (column < 0 || column >= level.width) return Tile::solid;
  if (rows.first > rows.last) return Tile::empty;
  return tiles_along<Body::height>(level.cells + column, rows, level.width);
}

template <class Body>
constexpr Tile tiles_in_row(std::int32_t row, Extent columns, const Level& level) {
  if (row < 0 || row >= level.height) return row < -sky_rows ? Tile::solid : Tile::empty;
  const std::int32_t row_start = row * level.width;
  return tiles_along<Body::width>(level.cells + row_start, columns, 1);
}

// Returns every kind of tile in one row, above or below the body.
template <class Body>
constexpr Tile row_ahead(const Body& body, std::int32_t row, const Level& level) {
  return tiles_in_row<Body>(row, columns_of(body), level);
}

template <Way way, class Body>
constexpr typename Body::Length leading_edge(const Body& body) {
  switch (way) {
    case Way::left: return body.left();
    case Way::right: return body.right();
    case Way::up: return body.top();
    case Way::down: return body.bottom();
  }
}

// Moves the body by `distance`, whose sign must match `way`. On a hit, leaves it flush and says so.
template <Way way, class Body>
constexpr bool sweep(Body& body, typename Body::Length distance, const Level& level) {
  constexpr bool sideways = way == Way::left || way == Way::right;
  constexpr std::int32_t sign = way == Way::right || way == Way::down ? 1 : -1;
  constexpr Tile blocking = way == Way::down ? Tile::solid | Tile::one_way : Tile::solid;
  constexpr auto line_behind = sign > 0 ? Body::tile_before : Body::tile_after;

  auto& position = sideways ? body.x : body.y;
  const auto edge = leading_edge<way>(body);
  std::int32_t line = line_behind(edge);
  const std::int32_t last = line_behind(edge + distance);
  if (line == last) {
    position += distance;
    return false;
  }
  const Extent across = sideways ? rows_of(body, level) : columns_of(body);
  while (line != last) {
    line += sign;
    const Tile found = sideways ? tiles_in_column<Body>(line, across, level)
                                : tiles_in_row<Body>(line, across, level);
    if (!any_of(found, blocking | Tile::hazard | Tile::goal)) continue;
    const auto to_near_side = Body::tile_start(sign > 0 ? line : line + 1) - edge;
    if (any_of(found, blocking)) {
      position += to_near_side;
      return true;
    }
    // Whichever comes first ends the run, so a fast body goes no further than this line.
    body.touched = body.touched | found;
    if (line != last) distance = to_near_side + Body::tile_start(sign);
    break;
  }
  position += distance;
  return false;
}

template <class Body>
constexpr bool sweep_sideways(Body& body, typename Body::Length distance, const Level& level) {
  return distance.raw > 0 ? sweep<Way::right>(body, distance, level)
                          : sweep<Way::left>(body, distance, level);
}

// Returns whether a move down by one unit would hit.
template <class Body>
constexpr bool has_footing(const Body& body, const Level& level) {
  const std::int32_t row = Body::tile_after(body.bottom());
  return Body::tile_start(row) == body.bottom() &&
         any_of(row_ahead(body, row, level), Tile::solid | Tile::one_way);
}

}  // namespace framelock::sim
