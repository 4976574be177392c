#pragma once

#include <limits>

#include "sim/platformer/body.h"
#include "sim/platformer/course.h"
#include "sim/platformer/moves/launch.h"

namespace framelock::platformer {

constexpr void count_one_more(std::uint16_t& count) {
  if (count < std::numeric_limits<std::uint16_t>::max()) ++count;
}

// Puts the player at the last checkpoint touched, or else at the seat's start.
[[gnu::noinline]] constexpr void spawn(Player& player, std::size_t seat, const Course& course,
                                       const Terrain& terrain) {
  const std::size_t index = player.checkpoint - std::size_t{1};
  const Spot feet =
      index < course.checkpoints.size() ? course.checkpoints[index].feet : course.starts[seat];
  player = {.x = feet.x,
            .y = feet.y,
            .deaths = player.deaths,
            .coins = player.coins,
            .on_ground = terrain.floor_below(body_at(feet, course.tuning), 0) != no_floor,
            .checkpoint = player.checkpoint};
  // Play only notices a tile as the body enters it.
  const bool is_on_spring = (terrain.stuff_in(body_at(feet, course.tuning)) & spring) != 0;
  if (is_on_spring) spring_up(player, course.tuning);
}

constexpr void die(Player& player) {
  player.vx = player.vy = 0;
  player.status = Status::dead;
  player.respawn_timer = respawn_frames;
  count_one_more(player.deaths);
}

constexpr void win(Player& player) {
  player.vx = player.vy = 0;
  player.status = Status::won;
}

// Applies the effects of the tiles that a body has met. A hazard counts before a goal.
constexpr void touch_tiles(Player& player, const Body& body, const Tuning& tuning,
                           const Terrain& terrain) {
  const unsigned touched = body.entered;
  if ((touched & hazard) != 0 || body.top >= terrain.height * tile) {
    die(player);
  } else if ((touched & goal) != 0) {
    win(player);
  } else if ((touched & spring) != 0) {
    spring_up(player, tuning);
  }
}

}  // namespace framelock::platformer
