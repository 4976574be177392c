#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

#include "tools/machines/playhead.h"

namespace framelock::search {

// Limits the memory, threads and time that a search may use.
struct Budget {
  std::size_t memory_bytes = std::size_t{1} << 30;
  int jobs = 0;  // 0 means one for each core; it changes only the speed
  // A search has no clock of its own. It calls this often, from any thread.
  std::function<bool()> has_time = [] { return true; };
};

// Takes the memory of a game's running machines out of a budget. The rest is for stored states, and
// is the same for any number of jobs. There may be fewer jobs than were asked for.
struct StateBudget : Budget {
  // Throws if there is too little memory to search at all.
  StateBudget(const Budget& whole, const machines::GamePointer& game);

  // Returns the least memory in which a game with states of this size can be searched.
  static std::size_t least_bytes(std::size_t state_bytes);

  std::size_t state_bytes;
};

// Returns about the largest size of one snapshot.
std::size_t state_bytes_of(machines::Playhead& playhead);
std::size_t state_bytes_of(const machines::GamePointer& game);

// Returns a bookmark with no spare capacity, for one that is kept a long time.
machines::Bookmark compact_bookmark(const machines::Playhead& playhead);

// Throws, with the reason, unless `command` can go back to earlier states of this game.
void check_can_search(const machines::Traits& traits, std::string_view command);

}  // namespace framelock::search
