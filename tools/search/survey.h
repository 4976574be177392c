#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "tools/search/budget.h"
#include "tools/search/origin.h"

namespace framelock::search {

bool is_in_pose(const formats::Columns& all, std::size_t column);

// Holds what a search needs to know of a game. What its traits do not say is found by playing it.
struct Survey {
  sim::Pad buttons;  // only those that have an effect
  // These columns are outside the pose. Those that seldom change, such as coins, tell states apart
  // by their value. The player's timers count only by whether they are running.
  std::vector<std::size_t> counters = {};
  std::vector<std::size_t> timers = {};
  bool changes_while_idle = false;  // something moves by itself, so that waiting may help

  // Gives the same result on every run that has the time. The game must be stepwise.
  static Survey of(const Origin& origin, const Budget& budget);
};

// Tells states apart by what no column shows, such as a key that was picked up. It leaves out the
// bytes that change often in play, since with those no two states would be alike.
class HiddenState {
 public:
  // Plays the game a little, with these buttons.
  HiddenState(const Origin& origin, sim::Pad buttons, const Budget& budget);

  std::uint64_t hash(const machines::Machine& machine) const;

  // Returns whether some of the state keeps changing while nothing is pressed.
  bool has_clock() const { return has_clock_; }

 private:
  machines::Bytes mask_;  // 0 for each byte that is left out
  bool has_clock_ = false;
};

}  // namespace framelock::search
