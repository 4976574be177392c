#pragma once

#include "sim/platformer/moves/wall.h"

namespace framelock::platformer {

constexpr void take_off(Player& player, Controls controls, const Tuning& tuning) {
  launch(player, tuning.jump_speed, Move::free, tuning);
  player.vx =
      std::clamp(player.vx + controls.sideways() * tuning.jump_boost, -top_speed, top_speed);
}

// Jumps from the ground if it can, else from a wall, else from the air. A press that finds none of
// them is remembered for a while.
constexpr void jump(Player& player, Controls controls, const Tuning& tuning,
                    const Terrain& terrain) {
  const bool is_supported = player.on_ground || player.move == Move::climb;
  const bool has_footing = is_supported || player.coyote_timer > 0;
  if (is_supported) {
    player.coyote_timer = static_cast<std::uint8_t>(tuning.coyote_frames);
  } else if (has_footing) {
    --player.coyote_timer;
  }

  if (controls.presses_jump()) {
    player.buffer_timer = static_cast<std::uint8_t>(tuning.jump_buffer_frames);
  } else if (player.buffer_timer > 0) {
    --player.buffer_timer;
  } else {
    return;
  }

  if (tuning.jump_speed == 0) return;
  if (has_footing) return take_off(player, controls, tuning);
  if (try_wall_jump(player, controls, tuning, terrain)) return;
  if (controls.presses_jump() && player.air_jumps_used < tuning.air_jumps) {
    ++player.air_jumps_used;
    take_off(player, controls, tuning);
  }
}

}  // namespace framelock::platformer
