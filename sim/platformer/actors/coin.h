#pragma once

#include "sim/platformer/life.h"
#include "sim/platformer/stride.h"

namespace framelock::platformer {

// All who reach a coin on the same frame score it.
constexpr void collect_coins(World& world, const Strides& strides, const Course& course) {
  for (const Stride& finder : strides) {
    course.for_each_coin_in(finder.body, [&](std::size_t coin) {
      if (world.is_taken(coin)) return;
      world.coins_taken[coin / 32] |= 1U << coin % 32;
      for (const Stride& stride : strides) {
        if (stride.body.overlaps(course.coins[coin])) count_one_more(stride.player->coins);
      }
    });
  }
}

}  // namespace framelock::platformer
