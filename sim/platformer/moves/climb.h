#pragma once

#include "sim/platformer/controls.h"
#include "sim/platformer/moves/launch.h"
#include "sim/platformer/terrain.h"

namespace framelock::platformer {

// The function below returns how far sideways a ladder's middle is, or this if there is none. The
// body's centre line must touch the ladder or, to climb down, stand on it.
inline constexpr std::int32_t no_ladder = no_floor;

[[gnu::noinline]] constexpr std::int32_t way_to_ladder(const Player& player, bool is_descending,
                                                       const Tuning& tuning,
                                                       const Terrain& terrain) {
  Bounds body = body_at(player.feet(), tuning);
  if (is_descending) body = {0, player.on_ground ? player.y : body.top, 0, player.y + 1};
  const auto has_ladder = [&](std::int32_t column) {
    return (terrain.stuff_beside(body, column) & ladder) != 0;
  };
  // Between two columns, the one that the player faces is tried first.
  const std::int32_t ahead = tile_after(player.x - int{player.forward() < 0});
  const std::int32_t behind = tile_after(player.x - int{player.forward() > 0});
  const std::int32_t column = has_ladder(ahead) ? ahead : behind;
  if (!has_ladder(column)) return no_ladder;
  // A wide ladder's middle is toward the rest of it.
  const int lean = int{has_ladder(column + 1)} - int{has_ladder(column - 1)};
  return column * tile + (1 + lean) * (tile / 2) - player.x;
}

// This quick test returns false only if there is no ladder to take hold of.
constexpr bool may_reach_ladder(const Player& player, const Tuning& tuning,
                                const Terrain& terrain) {
  const std::int32_t column = tile_after(player.x);
  if (column * tile == player.x) return true;
  const std::int32_t top = player.y - tuning.body_height * pixel;
  for (std::int32_t row = tile_after(player.y); (row + 1) * tile > top; --row) {
    if (terrain.at(column, row) == FRAMELOCK_LADDER) return true;
  }
  return false;
}

// UP or DOWN takes hold of a ladder, though not on the way up from a jump. Climbing draws the body
// to its middle, so that it fits through a hole in a floor.
constexpr void climb(Player& player, Controls controls, const Tuning& tuning,
                     const Terrain& terrain) {
  const std::int32_t downward = controls.downward();
  const bool is_climbing = player.move == Move::climb;
  if (!is_climbing && (downward == 0 || player.vy < 0 || player.move == Move::dash ||
                       tuning.climb_speed == 0 || !may_reach_ladder(player, tuning, terrain))) {
    return;
  }
  const std::int32_t offset = way_to_ladder(player, downward > 0, tuning, terrain);
  if (offset == no_ladder || (player.on_ground && downward == 0)) {
    if (is_climbing) {
      player.move = Move::free;
      player.vy = 0;
    }
    return;
  }
  const std::int32_t sideways = controls.sideways();
  const std::int32_t speed = tuning.climb_speed;
  player.move = Move::climb;
  player.vx = sideways != 0 ? sideways * speed : downward != 0 ? approach(0, offset, speed) : 0;
  player.vy = downward * speed;
  player.jump_counter = 0;
  player.face(sideways);
  refresh(player);
}

}  // namespace framelock::platformer
