#pragma once

#include <memory>

#include "tools/machines/live_machine.h"
#include "tools/machines/rom/input_queue.h"

namespace framelock::machines {

// Starts from a runner's snapshot, or from power-on if that is empty. Each console first takes the
// ticks of `pending` that it has not yet taken.
std::unique_ptr<LiveMachine> start_live(TunedPointer game, emulator::ByteView snapshot,
                                        InputQueue pending);

}  // namespace framelock::machines
