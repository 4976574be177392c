#pragma once

#include <cstdint>

#include "tools/gba/emulator/mgba.h"

namespace framelock::emulator {

// Skips the turns of a loop that only waits, as for the vertical blank. If a turn leaves the whole
// CPU and all memory as it found them, and reads nothing that time alone changes, then so does each
// turn until the next event. Those are skipped by adding their cycles, so the game cannot tell.
class BusyWaitSkipper {
 public:
  // Call this between two events. It may run a few instructions, but never past the next event.
  void try_skip(GBA& gba) {
    if (--events_to_next_try_ > 0 || gba.cpu->cycles >= gba.cpu->nextEvent) return;
    events_to_next_try_ = skip(gba) ? 0 : events_between_tries;
  }

 private:
  // A try slows a CPU that has work to do.
  static constexpr std::int64_t events_between_tries = 16;

  // Returns false if the CPU is seen to do more than wait.
  static bool skip(GBA& gba);

  std::int64_t events_to_next_try_ = 0;
};

}  // namespace framelock::emulator
