#pragma once

#include <cstdint>

#include "sim/core/framelock_core.h"

namespace framelock::platformer {

inline constexpr std::uint32_t buttons_read =
    FRAMELOCK_A | FRAMELOCK_B | FRAMELOCK_RIGHT | FRAMELOCK_LEFT | FRAMELOCK_UP | FRAMELOCK_DOWN;

// Names one player's buttons by what they do.
struct Controls {
  std::uint16_t held = 0;
  std::uint16_t pressed = 0;

  // 1 is right or down. Opposite buttons together are neither.
  constexpr std::int32_t sideways() const { return axis(FRAMELOCK_RIGHT); }
  constexpr std::int32_t downward() const { return -axis(FRAMELOCK_UP); }

  constexpr bool holds_jump() const { return (held & FRAMELOCK_A) != 0; }
  constexpr bool presses_jump() const { return (pressed & FRAMELOCK_A) != 0; }
  constexpr bool presses_dash() const { return (pressed & FRAMELOCK_B) != 0; }

 private:
  // Returns 1 for this button, -1 for the next, and 0 for both or neither.
  constexpr std::int32_t axis(int button) const {
    return held / button % 2 - held / button / 2 % 2;
  }
};

}  // namespace framelock::platformer
