#pragma once

#include "tools/machines/dpad.h"

namespace framelock::play {

// Keeps each press until a frame has read it, so that a tap between two frames is not lost.
class PadLatch {
 public:
  void tap(sim::Pad pad) { tapped_.bits |= pad.bits; }

  void hold(sim::Pad pad) {
    tapped_.bits |= pad.bits & ~held_.bits;
    held_ = pad;
  }

  // Returns what is held, and what was tapped. Opposite directions cancel.
  sim::Pad pad() const {
    return machines::without_opposites({static_cast<std::uint16_t>(held_.bits | tapped_.bits)});
  }

  void forget_taps() { tapped_ = {}; }

  sim::Pad take() {
    const sim::Pad taken = pad();
    forget_taps();
    return taken;
  }

 private:
  sim::Pad held_;
  sim::Pad tapped_;
};

}  // namespace framelock::play
