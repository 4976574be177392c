#pragma once

#include "sim/platformer/list.h"
#include "sim/platformer/world.h"

namespace framelock::platformer {

// One move of a player who is still in play after it. All that players compete for is settled from
// these, once everyone has moved, so that no seat has an advantage.
struct Stride {
  Player* player;
  std::int32_t from_y;
  bool is_grounded;  // both before and after
  Bounds body;       // after
};

using Strides = List<Stride, FRAMELOCK_MAX_PLAYERS>;

}  // namespace framelock::platformer
