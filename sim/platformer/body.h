#pragma once

// Moves a box through the terrain, a tile's edge at a time, so that nothing tunnels.

#include <algorithm>
#include <cstdint>

#include "sim/platformer/terrain.h"

namespace framelock::platformer {

inline constexpr unsigned barrier = solid | slope;

struct Body : Bounds {
  unsigned entered = 0;  // the Stuff of every tile that it has moved into

  // Moves up by `distance`, or as far as a ceiling. Returns whether it got all the way.
  constexpr bool rise(std::int32_t distance, const Terrain& terrain) {
    for (std::int32_t row = tile_after(top) - 1; (row + 1) * tile > top - distance; --row) {
      const unsigned above = terrain.stuff_across(*this, row);
      if (row < -sky_rows || (above & barrier) != 0) {
        shift(0, (row + 1) * tile - top);
        return false;
      }
      entered |= above;
    }
    shift(0, -distance);
    return true;
  }

  // Moves down by `distance`, or as far as one of `floors`, which may be up to `reach` below.
  // Returns whether it is on one.
  constexpr bool sink(std::int32_t distance, std::int32_t reach, unsigned floors,
                      const Terrain& terrain) {
    for (std::int32_t row = tile_after(bottom); row * tile <= bottom + reach; ++row) {
      const unsigned below = terrain.stuff_across(*this, row);
      if ((below & floors) != 0) {
        const std::int32_t floor = (below & (solid | one_way)) != 0 && row * tile >= bottom
                                       ? row * tile
                                       : terrain.floor_in(row, {left, top, right, bottom}, floors);
        if (floor <= bottom + reach) {
          if (floor > row * tile) entered |= below;
          shift(0, floor - bottom);
          return true;
        }
      }
      if (row * tile < bottom + distance) entered |= below;
    }
    shift(0, distance);
    return false;
  }

  // Moves sideways by `distance`, or as far as a wall. Returns whether it got all the way.
  constexpr bool slide(std::int32_t distance, const Terrain& terrain) {
    while (distance != 0) {
      const bool is_rightward = distance > 0;
      const std::int32_t column = tile_after(is_rightward ? right : left - 1);
      const std::int32_t room = is_rightward ? (column + 1) * tile - right : column * tile - left;
      const std::int32_t step = is_rightward ? std::min(distance, room) : std::max(distance, room);
      const std::int32_t row = tile_before(bottom);
      const unsigned at_feet = terrain.stuff_at(column, row);
      unsigned above = 0;
      if (magnitude(room) == tile) {
        above = terrain.stuff_along(column, tile_after(top), row - 1);
        if (at_feet == solid || (above & barrier) != 0) return false;
      }
      if (at_feet == slope) [[unlikely]] {
        const Body mounted = on_slope(*this, column, step, terrain);
        if (mounted.left == left) return false;
        *this = mounted;
      } else {
        shift(step, 0);
      }
      entered |= at_feet | above;
      distance -= step;
    }
    return true;
  }

 private:
  // Returns `body` stepped onto the slope that its feet meet in `column`, or unchanged if none.
  [[gnu::noinline]] static constexpr Body on_slope(Body body, std::int32_t column,
                                                   std::int32_t step, const Terrain& terrain) {
    const std::int32_t row = tile_before(body.bottom);
    const std::int32_t front = step > 0 ? body.right : body.left;
    // A slope's high side is a wall.
    if (terrain.slope_top(column, row, front, front) < body.bottom) return body;
    Body moved = body;
    moved.shift(step, 0);
    const std::int32_t lift = body.bottom - terrain.slope_top(column, row, moved.left, moved.right);
    return lift <= 0 || moved.rise(lift, terrain) ? moved : body;
  }
};

}  // namespace framelock::platformer
