#pragma once

// These functions manage interrupts, time, the fast memory and the keypad.

#include <cstdint>

#include "sim/pad.h"
#include "sim/tuning.h"

namespace framelock::gba {

void start_system();

// Puts the code that starts, ticks and hashes a world of this model in the fast memory.
void load_core(const sim::Tuning& tuning);

// Sleeps until the next vertical blank starts.
void wait_for_vblank();

std::uint32_t vblank_count();

// The count wraps every 256 s. It uses timers 0 and 1.
std::uint32_t cycle_count();

// Returns the cycles that `work` takes, less the time spent reading the timers.
std::uint32_t cycles_for(auto work) {
  const std::uint32_t first = cycle_count();
  const std::uint32_t start = cycle_count();
  work();
  return cycle_count() - start - (start - first);
}

sim::Pad read_keypad();

}  // namespace framelock::gba
