#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

#include "tools/machines/game.h"

namespace framelock::workbench {

// What a search may use.
struct Budget {
  std::size_t memory_bytes = std::size_t{1} << 30;
  int jobs = 0;  // one for each core; it changes nothing but the speed
  // Asked often. A search has no clock of its own.
  std::function<bool()> has_time = [] { return true; };
};

// Throws, with the reason, unless `command` can go back to earlier states of this game.
void check_can_search(const machines::Traits& traits, std::string_view command);

}  // namespace framelock::workbench
