#pragma once

#include "sim/platformer/moves/launch.h"
#include "sim/platformer/stride.h"

namespace framelock::platformer {

// A player whose feet came down through another's head jumps off it.
constexpr void bounce_off_rivals(const Strides& strides, const Tuning& tuning) {
  const std::int32_t height = tuning.body_height * pixel;
  for (const Stride& above : strides) {
    if (above.is_grounded || above.body.bottom <= above.from_y) continue;
    for (const Stride& below : strides) {
      if (above.from_y <= below.from_y - height && above.body.overlaps(below.body)) {
        bounce(*above.player, tuning.stomp_speed, tuning);
      }
    }
  }
}

}  // namespace framelock::platformer
