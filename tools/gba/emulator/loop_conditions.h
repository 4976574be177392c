#pragma once

#include <cstdint>

#include "tools/gba/emulator/iteration_trace.h"
#include "tools/gba/emulator/mgba.h"

namespace framelock::emulator {

// Follows values through an iteration of a loop that has changed something, to see what its
// conditions test. The loop waits if one tests the hardware's status, or if none tests what the
// loop itself changes. So it may count its iterations or advance a random seed, but a counted delay
// is no wait. `changed_registers` has a bit for each register that differs from the iteration
// before.
bool has_conditions_of_wait(ARMCore& cpu, const IterationTrace& trace,
                            std::uint32_t changed_registers);

}  // namespace framelock::emulator
