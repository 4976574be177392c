#pragma once

#include "sim/platformer/controls.h"
#include "sim/platformer/world.h"

namespace framelock::platformer {

// A held jump keeps its speed until its counter runs out, and then hangs at its apex.
constexpr void fall(Player& player, Controls controls, std::int32_t limit, const Tuning& tuning) {
  const bool is_held = controls.holds_jump() || player.move == Move::thrown;
  player.jump_counter = is_held && player.jump_counter > 0 ? player.jump_counter - 1 : 0;
  if (player.on_ground || player.jump_counter > 0) return;

  std::int32_t gravity = tuning.gravity;
  if (is_held && magnitude(player.vy) < tuning.apex_speed) {
    gravity = share_of(gravity, tuning.apex_gravity);
  } else if (player.vy > 0) {
    gravity = share_of(gravity, tuning.fall_gravity);
  }
  player.vy = approach(player.vy, limit, gravity);
  if (player.move == Move::thrown && player.vy >= 0) player.move = Move::free;
}

}  // namespace framelock::platformer
