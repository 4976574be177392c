#pragma once

#include "sim/platformer/course.h"
#include "sim/platformer/stride.h"

namespace framelock::platformer {

constexpr void touch_checkpoints(const Strides& strides, const Course& course) {
  for (std::uint8_t number = 0; const Checkpoint& checkpoint : course.checkpoints) {
    ++number;
    for (const Stride& stride : strides) {
      if (stride.body.overlaps(checkpoint.box)) stride.player->checkpoint = number;
    }
  }
}

}  // namespace framelock::platformer
