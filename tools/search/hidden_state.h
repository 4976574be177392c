#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "tools/search/budget.h"

namespace framelock::search {

// Tells states apart by what no column shows, such as a key that was picked up. It leaves out the
// bytes that change often in play, since with those no two states would be alike.
class HiddenState {
 public:
  // Plays the game a little, with these buttons.
  HiddenState(const machines::GamePointer& game, sim::Pad buttons, const Budget& budget);

  std::uint64_t hash(const machines::Machine& machine) const;

  // Whether some of the state keeps changing while nothing is pressed.
  bool has_clock() const { return has_clock_; }

 private:
  machines::Bytes mask_;  // 0 for each byte that is left out
  bool has_clock_ = false;
};

}  // namespace framelock::search
