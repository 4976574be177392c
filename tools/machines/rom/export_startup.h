#pragma once

#include "tools/machines/portable/startup.h"
#include "tools/machines/rom/loaded_rom.h"
#include "tools/machines/setup.h"

namespace framelock::machines {

// Does what Emulated::startup does. `setup` is null if there is none.
Startup startup_of(const TunedRom& game, const Setup* setup);

}  // namespace framelock::machines
