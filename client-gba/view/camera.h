#pragma once

#include <algorithm>

#include "client-gba/view/display.h"
#include "sim/level.h"

namespace framelock::gba {

// Returns where the camera rests for a player whose feet are at this pixel. A narrow level is
// centred, and a low one stands on the bottom of the screen.
constexpr Offset camera_target(Offset feet, const sim::Level& level) {
  constexpr int headroom = 32;
  const int spare_x = level.width * sim::tile_size - screen_width;
  const int lowest = level.height * sim::tile_size - screen_height;
  // The top is open, so the camera goes above it, though only as far as it must.
  const int highest = std::min({0, lowest, feet.y - headroom});
  return {spare_x < 0 ? spare_x / 2 : std::clamp(feet.x - screen_width / 2, 0, spare_x),
          std::clamp(feet.y - screen_height * 5 / 8, highest, lowest)};
}

// Moves the camera for one frame. It never lags so far that the player leaves the screen.
constexpr Offset camera_step(Offset from, Offset target) {
  const auto glide = [](int at, int goal, int max_lag) {
    const int gap = goal - at;
    const int step = (gap + (gap > 0 ? 3 : -3)) / 4;
    return std::clamp(at + step, goal - max_lag, goal + max_lag);
  };
  return {glide(from.x, target.x, 80), glide(from.y, target.y, 16)};
}

}  // namespace framelock::gba
