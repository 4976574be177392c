#pragma once

#include <cstddef>

#include "client-gba/view/display.h"

namespace framelock::gba {

// Draws one player in the user's own art. It times the animation, so that the world need not.
class OwnHero {
 public:
  // Call once a frame. Returns false if the art has nothing for this pose.
  bool draw(const HeroArt& art, Pose pose, std::size_t seat, Offset feet, bool faces_left);

 private:
  Pose pose_ = Pose::idle;
  int step_ = 0;
  int frames_shown_ = 0;  // of that step
};

}  // namespace framelock::gba
