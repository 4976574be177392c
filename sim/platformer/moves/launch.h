#pragma once

// Every way of leaving the ground shares these.

#include "sim/platformer/world.h"

namespace framelock::platformer {

constexpr void refresh(Player& player) { player.dashes_used = player.air_jumps_used = 0; }

constexpr void launch(Player& player, std::int32_t speed, Move move, const Tuning& tuning) {
  player.vy = -speed;
  player.move = move;
  player.jump_counter = static_cast<std::uint8_t>(tuning.jump_hold_frames);
  player.on_ground = false;
  player.move_timer = player.coyote_timer = player.buffer_timer = 0;
}

// Bounces the player off a spring, a walker or a rival.
constexpr void bounce(Player& player, std::int32_t speed, const Tuning& tuning) {
  launch(player, speed, Move::thrown, tuning);
  refresh(player);
  player.platform = 0;
}

constexpr void spring_up(Player& player, const Tuning& tuning) {
  if (tuning.spring_speed > 0) bounce(player, tuning.spring_speed, tuning);
}

}  // namespace framelock::platformer
