#pragma once

#include "sim/pad.h"

namespace framelock::sim {

// Holds one player's buttons on this frame and the last.
struct Input {
  Pad now;
  Pad before;

  constexpr bool pressed(Button button) const {
    return Pad{static_cast<std::uint16_t>(now.bits & ~before.bits)}.held(button);
  }
};

}  // namespace framelock::sim
