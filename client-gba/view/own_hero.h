#pragma once

#include <cstddef>

#include "client-gba/view/display.h"

namespace framelock::gba {

// One player in the user's own art. It keeps its own time, so that the world need not.
class OwnHero {
 public:
  // Once a frame. False if the art has nothing for this pose.
  bool draw(const HeroArt& art, Pose pose, std::size_t seat, Offset feet, bool faces_left);

 private:
  Pose pose_ = Pose::idle;
  int step_ = 0;
  int frames_shown_ = 0;  // of that step
};

}  // namespace framelock::gba
