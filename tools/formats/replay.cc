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

void append(std::vector<Hold>& holds, const sim::Pads& pads, std::uint32_t frames) {
  if (!holds.empty() && holds.back().pads == pads) {
    holds.back().frames += frames;
  } else if (frames > 0) {
    holds.push_back({frames, pads});
  }
}

std::uint32_t count_frames(std::span<const Hold> holds) {
  std::uint32_t frames = 0;
  for (const Hold& hold : holds) frames += hold.frames;
  return frames;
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
