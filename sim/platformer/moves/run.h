#pragma once

#include "sim/platformer/controls.h"
#include "sim/platformer/world.h"

namespace framelock::platformer {

// Speed above a run's, from a jump or a dash, fades slowly for as long as the player leans into it.
constexpr void run(Player& player, Controls controls, const Tuning& tuning) {
  const std::int32_t way = player.move == Move::kick ? player.forward() : controls.sideways();
  const bool is_coasting = player.vx * way > tuning.run_speed;
  const std::int32_t grip = is_coasting ? tuning.overspeed_drag : tuning.acceleration;
  player.vx = approach(player.vx, way * tuning.run_speed,
                       player.on_ground ? grip : share_of(grip, tuning.air_control));
  player.face(way);
}

}  // namespace framelock::platformer
