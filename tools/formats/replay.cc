#include "tools/formats/replay.h"

#include <fmt/core.h>

#include "tools/formats/error.h"

namespace framelock::formats {

void InputSummary::add(const Hold& hold) {
  if (hold.frames > max_replay_frames - frames_) {
    throw InputError(
        fmt::format("the replay is longer than the limit of {} frames", max_replay_frames));
  }
  if (hold.pads != pads_) {
    changes_.add_word(frames_);
    for (const sim::Pad pad : hold.pads) changes_.add_word(pad.bits);
    pads_ = hold.pads;
  }
  frames_ += hold.frames;
}

}  // namespace framelock::formats
