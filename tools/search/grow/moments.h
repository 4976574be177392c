#pragma once

#include <cstddef>
#include <vector>

#include "tools/machines/loader/loader.h"
#include "tools/search/inputs.h"

namespace framelock::search {

// A state that a replay passes through.
struct Moment {
  // Returns the replay's steps up to here, less those that only check something.
  std::vector<formats::Step> steps() const;

  const machines::Playable* replay = nullptr;
  std::size_t steps_done = 0;
  formats::Hold begun = {};  // the frames played of the next step
  machines::Bookmark mark = {};
};

// Plays a replay, and returns at most so many moments, spread evenly from the start of its trace to
// its end. They stop before a crash or a broken `always`. The replay must outlive them.
std::vector<Moment> take_moments(const machines::Playable& replay, std::size_t most);

}  // namespace framelock::search
