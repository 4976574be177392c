#pragma once

#include <span>

#include "sim/platformer/life.h"
#include "sim/platformer/stride.h"

namespace framelock::platformer {

constexpr Bounds box_of(const Actor& walker) {
  return {walker.x - walker_side / 2, walker.y - walker_side, walker.x + walker_side / 2, walker.y};
}

[[gnu::noinline]] constexpr void follow_floor(Actor& walker, std::int32_t step,
                                              const Terrain& terrain) {
  const std::int32_t column = tile_after(walker.x);
  const std::int32_t row = tile_after(walker.y);
  // Most often the walker is still on flat ground.
  if (walker.y == row * tile && walker.x != column * tile &&
      (terrain.stuff_at(column, row) & (solid | one_way)) != 0 &&
      terrain.stuff_at(column, row - 1) != slope) {
    return;
  }
  const std::int32_t floor =
      terrain.floor_below({walker.x - 1, 0, walker.x + 1, walker.y - step - 1}, 2 * step + 2);
  if (floor != no_floor) walker.y = floor;
}

constexpr void move_walkers(World& world, const Course& course, const Terrain& terrain) {
  const std::int32_t speed = course.tuning.walker_speed;
  for (Actor* next = world.actors.data(); const Patrol& patrol : course.patrols) {
    Actor& walker = *next++;
    if (walker.phase == Actor::dead) continue;
    const std::int32_t end = walker.phase == Actor::left ? patrol.left : patrol.right;
    walker.x = approach(walker.x, end, speed);
    if (walker.x == end && patrol.left != patrol.right) walker.phase ^= Actor::left;
    if (patrol.has_slopes) follow_floor(walker, speed, terrain);
  }
}

// A player who comes down on a walker's upper half stomps it. Any other touch kills the player.
constexpr void meet_walkers(World& world, const Strides& strides, const Course& course) {
  const Bounds party = bounds_of(strides);
  for (Actor& walker : std::span(world.actors).first(course.patrols.size())) {
    const Bounds box = box_of(walker);
    if (!box.overlaps(party) || walker.phase == Actor::dead) continue;
    for (const Stride& stride : strides) {
      if (!stride.body.overlaps(box) || stride.player->status != Status::playing) continue;
      if (!stride.is_grounded && stride.body.bottom > stride.from_y &&
          stride.from_y <= walker.y - walker_side / 2) {
        bounce(*stride.player, course.tuning.stomp_speed, course.tuning);
        walker.phase = Actor::dead;
      } else {
        die(*stride.player);
      }
    }
  }
}

}  // namespace framelock::platformer
