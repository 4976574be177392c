#pragma once

#include "sim/platformer/list.h"
#include "sim/platformer/world.h"

namespace framelock::platformer {

// A stride is one move of a player who is still in play after it. All that players compete for is
// settled from the strides, once everyone has moved, so that no seat has an advantage.
struct Stride {
  Player* player;
  std::int32_t from_y;
  bool is_grounded;  // both before and after
  Bounds body;       // after
};

using Strides = List<Stride, FRAMELOCK_MAX_PLAYERS>;

// Returns a box round all the bodies. Most actors are far from it, and are ruled out at once.
constexpr Bounds bounds_of(const Strides& strides) {
  Bounds all{INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN};
  for (const Stride& stride : strides) {
    const Bounds& body = stride.body;
    all = {std::min(all.left, body.left), std::min(all.top, body.top),
           std::max(all.right, body.right), std::max(all.bottom, body.bottom)};
  }
  return all;
}

}  // namespace framelock::platformer
