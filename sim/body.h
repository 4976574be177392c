#pragma once

#include <bit>
#include <cstdint>

#include "sim/fixed.h"
#include "sim/level.h"
#include "sim/world.h"

namespace framelock::sim {

// Holds a player's motion in a model's own unit, and the box that collides. Sizes are in pixels.
template <std::int32_t Scale, std::int32_t Width, std::int32_t Height>
struct Box {
  static_assert(Width % 2 == 0, "the feet are at a whole pixel in the middle");

  using Length = Fixed<Scale>;
  static constexpr std::int32_t width = Width;
  static constexpr std::int32_t height = Height;

  Length x, y, vx, vy;
  Tile touched = Tile::empty;  // hazards and goals entered during this frame

  static constexpr Box of(const Player& player) {
    return {{player.x}, {player.y}, {player.vx}, {player.vy}};
  }

  constexpr void store(Player& player) const {
    player.x = x.raw;
    player.y = y.raw;
    player.vx = vx.raw;
    player.vy = vy.raw;
  }

  // The box includes its left and top edges, and stops just short of the other two.
  constexpr Length left() const { return x - Length::pixels(Width / 2); }
  constexpr Length right() const { return x + Length::pixels(Width / 2); }
  constexpr Length top() const { return y - Length::pixels(Height); }
  constexpr Length bottom() const { return y; }

  // These return the column or row that holds the unit after `edge`, and the unit before it.
  static constexpr std::int32_t tile_after(Length edge) {
    constexpr std::uint32_t tile = Scale * tile_size;
    if constexpr (std::has_single_bit(tile)) return edge.raw >> std::countr_zero(tile);
    // Counting from above the sky makes the division round down, without a branch.
    constexpr std::int32_t origin = 2 * sky_rows;
    return static_cast<std::int32_t>((static_cast<std::uint32_t>(edge.raw) + origin * tile) /
                                     tile) -
           origin;
  }
  static constexpr std::int32_t tile_before(Length edge) { return tile_after({edge.raw - 1}); }
  static constexpr Length tile_start(std::int32_t tile) { return Length::pixels(tile * tile_size); }
};

}  // namespace framelock::sim
