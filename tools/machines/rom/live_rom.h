#pragma once

#include <memory>

#include "tools/machines/live_machine.h"
#include "tools/machines/rom/input_queue.h"

namespace framelock::machines {

// From a runner's snapshot, or with none from power-on. Each console first takes what it has not
// yet taken of `owed`.
std::unique_ptr<LiveMachine> start_live(TunedPointer game, emulator::ByteView snapshot,
                                        InputQueue owed);

}  // namespace framelock::machines
