#pragma once

#include <initializer_list>

#include "sim/pad.h"

namespace framelock::machines {

// A d-pad cannot press both of two opposite directions, and a game may go wrong if it sees that.
constexpr sim::Pad without_opposites(sim::Pad pad) {
  using enum sim::Button;
  for (const sim::Pad both : {sim::Pad{}.with(left).with(right), sim::Pad{}.with(up).with(down)}) {
    if ((pad.bits & both.bits) == both.bits) pad.bits ^= both.bits;
  }
  return pad;
}

}  // namespace framelock::machines
