#pragma once

#include <cstddef>
#include <vector>

#include "tools/search/budget.h"

namespace framelock::search {

// What a search should know of a game, found by playing it a little where its traits do not say.
struct Survey {
  sim::Pad buttons;  // that have an effect
  // Columns outside the pose. Those that seldom change, such as coins, tell states apart by their
  // value, and the player's timers only by whether they are running.
  std::vector<std::size_t> landmarks = {};
  std::vector<std::size_t> timers = {};
  bool changes_while_idle = false;  // something moves by itself, so that waiting may help

  // The same on every run that has the time. The game must be stepwise.
  static Survey of(const machines::GamePointer& game, const Budget& budget);
};

}  // namespace framelock::search
