#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "tools/gba/symbols/listing.h"
#include "tools/machines/loader/loader.h"

namespace framelock::inspect {

// Describes a variable that a replay's buttons affect.
struct Moved {
  const symbols::ListedVariable* variable = nullptr;
  sim::Pad by;  // each button that affects it; none if it takes several
  double lowest = 0;
  double highest = 0;
  std::uint32_t changes = 0;  // from one frame to the next
};

struct Moves {
  std::vector<Moved> moved;
  std::vector<const symbols::ListedVariable*> refused;  // which a Reader refused on some frame
};

// Plays a one-player replay of a ROM beside copies of it that each lack a button. Throws
// InputError, or the replay's own Fault.
Moves find_moved(const machines::Playable& playable,
                 std::span<const symbols::ListedVariable> variables);

}  // namespace framelock::inspect
