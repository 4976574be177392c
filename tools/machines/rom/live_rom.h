#pragma once

#include <memory>

#include "tools/machines/live_machine.h"
#include "tools/machines/rom/turns.h"

namespace framelock::machines {

// From a rig's snapshot, or with none from power-on. Each console first takes what it has not yet
// taken of `owed`.
std::unique_ptr<LiveMachine> start_live(TunedPointer game, emulator::ByteView snapshot, Turns owed);

}  // namespace framelock::machines
