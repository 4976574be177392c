#pragma once

#include "sim/assists.h"
#include "sim/sweep.h"

namespace framelock::sim {

// Moves a body by its velocity, x first. A hit zeroes that velocity. Returns true on a floor.
template <class Body>
constexpr bool move(Body& body, const Tuning& tuning, const Level& level) {
  if (sweep_sideways(body, body.vx, level)) body.vx = {};
  if (body.vy.raw < 0) {
    if (rise(body, body.vy, tuning, level)) body.vy = {};
    return false;
  }
  const bool landed = sweep<Way::down>(body, body.vy, level);
  if (landed) body.vy = {};
  return landed;
}

}  // namespace framelock::sim
