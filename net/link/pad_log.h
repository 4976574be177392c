#pragma once

#include <array>
#include <cstdint>

#include "sim/pad.h"

namespace framelock::link {

// Counts one seat's pads from frame 1 on, and keeps the latest.
class PadLog {
 public:
  static constexpr std::uint32_t kept = 256;

  std::uint32_t count() const { return count_; }

  // Frame 0, before the game, holds no buttons.
  sim::Pad at(std::uint32_t frame) const { return pads_[frame % kept]; }

  void push(sim::Pad pad) { pads_[++count_ % kept] = pad; }

 private:
  std::array<sim::Pad, kept> pads_{};
  std::uint32_t count_ = 0;
};

}  // namespace framelock::link
