#include "tools/formats/replay.h"

#include <fmt/core.h>

#include "tools/formats/error.h"

namespace framelock::formats {

void check_length(std::string_view what, std::uint64_t frames) {
  if (frames > max_replay_frames) {
    throw InputError(
        fmt::format("the {} is longer than the limit of {} frames", what, max_replay_frames));
  }
}

void InputSummary::add(const Hold& hold) {
  check_length("replay", std::uint64_t{frames_} + hold.frames);
  if (hold.pads != pads_) {
    changes_.add_word(frames_);
    for (const sim::Pad pad : hold.pads) changes_.add_word(pad.bits);
    pads_ = hold.pads;
  }
  frames_ += hold.frames;
}

}  // namespace framelock::formats
