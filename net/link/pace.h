#pragma once

#include <algorithm>

#include "net/link/packets.h"

namespace framelock::link {

// Keeps consoles level. Latency gives everyone a lead, but a console that runs early has more than
// the others and does all the guessing. It rests for a frame now and then until the leads match.
class Pace {
 public:
  Lead lead() const { return static_cast<Lead>(std::clamp(average_ / quarter, 0, int{max_lead})); }

  // Call for each frame that could be played, with its lead and the least that the others report.
  bool should_rest(int lead_frames, Lead least) {
    average_ += (lead_frames * frame - average_) / smoothing;
    if (cooldown_ > 0) --cooldown_;
    if (cooldown_ > 0 || lead() - least < tolerance) return false;
    average_ -= frame;
    cooldown_ = frames_between_rests;
    return true;
  }

 private:
  static constexpr int frame = 256;
  static constexpr int quarter = frame / 4;
  static constexpr int smoothing = 16;  // frames
  // The unit is a quarter frame. One rest closes a gap by two frames, so less would overshoot.
  static constexpr int tolerance = 10;
  static constexpr int frames_between_rests = 20;

  int average_ = 0;    // in 1/256 frame
  int cooldown_ = 60;  // at first, while the averages settle
};

}  // namespace framelock::link
