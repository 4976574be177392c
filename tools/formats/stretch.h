#pragma once

// Places in a replay, as users name them.

#include <cstdint>
#include <string_view>

#include "tools/formats/replay.h"

namespace framelock::formats {

inline constexpr std::uint32_t frames_per_second = 60;

// A frame, or m:ss: 0:02 is frame 120, and 0:00 is frame 1. Its errors name `option`.
std::uint32_t parse_moment(std::string_view option, std::string_view text);

// Some frames, with both ends included.
struct Stretch {
  std::uint32_t first = 1;
  std::uint32_t last = max_replay_frames;

  // From --from and --to. One that is empty stands for that end of the replay.
  static Stretch parse(std::string_view from, std::string_view to);

  bool operator==(const Stretch&) const = default;
};

}  // namespace framelock::formats
