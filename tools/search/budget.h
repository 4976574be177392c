#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

#include "tools/machines/playhead.h"

namespace framelock::search {

// What a search may use.
struct Budget {
  std::size_t memory_bytes = std::size_t{1} << 30;
  int jobs = 0;  // one for each core; it changes nothing but the speed
  // Asked often, from any thread. A search has no clock of its own.
  std::function<bool()> has_time = [] { return true; };
};

// A budget, less the memory that a game's running machines take. The rest is for stored states,
// and is the same for any number of jobs. There may be fewer jobs than were asked for.
struct StateBudget : Budget {
  // Throws if there is too little memory to search at all.
  StateBudget(const Budget& whole, const machines::GamePointer& game);

  // The least memory in which a game with such states can be searched.
  static std::size_t least_bytes(std::size_t state_bytes);

  std::size_t state_bytes;
};

// About the most that one snapshot takes.
std::size_t state_bytes_of(const machines::GamePointer& game);

// With no spare capacity, to be kept for long.
machines::Bookmark compact_bookmark(const machines::Playhead& playhead);

// Throws, with the reason, unless `command` can go back to earlier states of this game.
void check_can_search(const machines::Traits& traits, std::string_view command);

}  // namespace framelock::search
