#pragma once

#include "sim/platformer/controls.h"
#include "sim/platformer/moves/launch.h"
#include "sim/platformer/terrain.h"

namespace framelock::platformer {

inline constexpr std::int32_t wall_jump_reach = 3 * pixel;

[[gnu::noinline]] constexpr bool is_by_wall(const Player& player, std::int32_t way,
                                            std::int32_t reach, const Tuning& tuning,
                                            const Terrain& terrain) {
  const Bounds body = body_at(player.feet(), tuning);
  const std::int32_t column =
      way > 0 ? tile_before(body.right + reach) : tile_after(body.left - reach);
  return (terrain.stuff_beside(body, column) & solid) != 0;
}

// A player who falls while leaning on a wall slides down it.
constexpr bool is_sliding(const Player& player, Controls controls, const Tuning& tuning,
                          const Terrain& terrain) {
  return !player.on_ground && player.vy >= 0 && player.vx == 0 && controls.sideways() != 0 &&
         tuning.wall_slide_speed > 0 && is_by_wall(player, controls.sideways(), 1, tuning, terrain);
}

// With no direction held the player may steer back at once, and so climb a single wall.
constexpr bool try_wall_jump(Player& player, Controls controls, const Tuning& tuning,
                             const Terrain& terrain) {
  if (tuning.wall_jump_speed == 0) return false;
  for (const std::int32_t way : {player.forward(), -player.forward()}) {
    if (!is_by_wall(player, way, wall_jump_reach, tuning, terrain)) continue;
    const bool is_steered = controls.sideways() != 0 && tuning.wall_jump_frames > 0;
    launch(player, tuning.jump_speed, is_steered ? Move::kick : Move::free, tuning);
    if (is_steered) player.move_timer = static_cast<std::uint8_t>(tuning.wall_jump_frames);
    player.vx = -way * tuning.wall_jump_speed;
    player.face(-way);
    return true;
  }
  return false;
}

constexpr void end_kick(Player& player) {
  if (player.move == Move::kick && player.move_timer == 0) player.move = Move::free;
}

}  // namespace framelock::platformer
