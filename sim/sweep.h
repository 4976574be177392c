#pragma once

// The one box sweep. It looks only at the columns and rows of tiles that the box newly enters,
// each of them in order, so nothing tunnels and a frame that enters none costs almost nothing.

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "sim/body.h"
#include "sim/level.h"

namespace framelock::sim {

enum class Way { left, right, up, down };

// Every kind of tile from one cell to another. A side of `Pixels` spans at most three.
template <std::int32_t Pixels>
constexpr Tile tiles_between(const std::uint8_t* cells, std::int32_t first, std::int32_t last,
                             std::int32_t stride) {
  static_assert(Pixels <= 2 * tile_size);
  const auto at = [&](std::ptrdiff_t index) { return static_cast<Tile>(cells[index * stride]); };
  return Pixels <= tile_size ? at(first) | at(last)
                             : at(first) | at(last) | at((first + last) >> 1);
}

// Every kind of tile in one column, beside the body.
template <class Body>
constexpr Tile column_ahead(const Body& body, std::int32_t column, const Level& level) {
  if (column < 0 || column >= level.width) return Tile::solid;
  const auto first = std::max<std::int32_t>(Body::tile_after(body.top()), 0);
  const auto last = std::min(Body::tile_before(body.bottom()), level.height - 1);
  if (first > last) return Tile::empty;
  return tiles_between<Body::height>(level.cells + column, first, last, level.width);
}

// Every kind of tile in one row, above or below the body.
template <class Body>
constexpr Tile row_ahead(const Body& body, std::int32_t row, const Level& level) {
  if (row < 0 || row >= level.height) return row < -sky_rows ? Tile::solid : Tile::empty;
  const std::int32_t row_start = row * level.width;
  return tiles_between<Body::width>(level.cells + row_start, Body::tile_after(body.left()),
                                    Body::tile_before(body.right()), 1);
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
  std::int32_t last = line_behind(edge + distance);
  for (std::int32_t line = line_behind(edge); line != last;) [[unlikely]] {
      line += sign;
      const Tile found = sideways ? column_ahead(body, line, level) : row_ahead(body, line, level);
      const auto to_near_side = Body::tile_start(sign > 0 ? line : line + 1) - edge;
      if (any_of(found, blocking)) {
        position += to_near_side;
        return true;
      }
      if (any_of(found, Tile::hazard | Tile::goal)) {
        // Whichever comes first ends the run, so a fast body goes no further than this line.
        body.touched = body.touched | found;
        if (line != last) distance = to_near_side + Body::tile_start(sign);
        last = line;
      }
    }
  position += distance;
  return false;
}

template <class Body>
constexpr bool sweep_sideways(Body& body, typename Body::Length distance, const Level& level) {
  return distance.raw > 0 ? sweep<Way::right>(body, distance, level)
                          : sweep<Way::left>(body, distance, level);
}

// Whether a move down by one unit would hit.
template <class Body>
constexpr bool has_footing(const Body& body, const Level& level) {
  const std::int32_t row = Body::tile_after(body.bottom());
  return Body::tile_start(row) == body.bottom() &&
         any_of(row_ahead(body, row, level), Tile::solid | Tile::one_way);
}

}  // namespace framelock::sim
