#pragma once

// These functions parse positions in a replay, as users write them.

#include <cstdint>
#include <string_view>

#include "tools/formats/replay.h"

namespace framelock::formats {

inline constexpr std::uint32_t frames_per_second = 60;

// Parses a frame or m:ss, where 0:02 is frame 120 and 0:00 is frame 1. Its errors name `option`.
std::uint32_t parse_moment(std::string_view option, std::string_view text);

// A stretch is a range of frames that includes both ends.
struct Stretch {
  std::uint32_t first = 1;
  std::uint32_t last = max_replay_frames;

  // Parses --from and --to. An empty one stands for that end of the replay.
  static Stretch parse(std::string_view from, std::string_view to);

  bool operator==(const Stretch&) const = default;
};

}  // namespace framelock::formats
