#pragma once

#include <cstdint>
#include <set>
#include <vector>

#include "tools/machines/loader/loader.h"
#include "tools/machines/playhead.h"

namespace framelock::report {

// Holds the game's own picture of one frame, for each console.
struct Still {
  std::int64_t frame = 0;
  std::vector<machines::Screen> screens;
  bool is_of_failure = false;

  // The result has no screens if the game draws none.
  static Still of(machines::Playhead& playhead);
};

// Returns the frames whose pictures show what led to a failure on this frame, and what came of it.
std::set<std::int64_t> frames_around(std::int64_t frame);

// Plays the replay as far as the last of those frames, and returns their pictures in order.
std::vector<Still> play_for_stills(const machines::Playable& playable,
                                   const std::set<std::int64_t>& frames);

}  // namespace framelock::report
