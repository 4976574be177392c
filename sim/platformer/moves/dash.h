#pragma once

#include "sim/platformer/controls.h"
#include "sim/platformer/world.h"

namespace framelock::platformer {

// Sets the velocity to `speed` in one of eight directions.
constexpr void aim(Player& player, Spot way, std::int32_t speed) {
  constexpr std::int32_t root_half = 23'170;  // in 15 bits
  if (way.x != 0 && way.y != 0) speed = speed * root_half >> 15;
  player.vx = way.x * speed;
  player.vy = way.y * speed;
}

constexpr void end_dash(Player& player, const Tuning& tuning) {
  player.move = Move::free;
  aim(player, {sign(player.vx), sign(player.vy)}, tuning.dash_end_speed);
  if (player.vy < 0) player.vy += -player.vy >> 2;
}

// A dash is a straight flight with no gravity, in the direction held or else ahead.
constexpr void dash(Player& player, Controls controls, const Tuning& tuning) {
  if (player.dash_cooldown > 0) --player.dash_cooldown;
  if (player.move == Move::dash && player.move_timer == 0) end_dash(player, tuning);
  if (!controls.presses_dash() || player.dash_cooldown > 0 || player.dashes_used >= tuning.dashes) {
    return;
  }
  Spot way{controls.sideways(), controls.downward()};
  if (way == Spot{}) way.x = player.forward();
  aim(player, way, tuning.dash_speed);
  player.face(way.x);
  player.move = Move::dash;
  player.move_timer = static_cast<std::uint8_t>(tuning.dash_frames);
  player.dash_cooldown = static_cast<std::uint8_t>(tuning.dash_cooldown_frames);
  player.jump_counter = 0;
  ++player.dashes_used;
}

}  // namespace framelock::platformer
