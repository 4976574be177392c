#pragma once

// What to tell the author of a ROM that has stopped playing.

#include <string>

#include "tools/gba/emulator/console.h"
#include "tools/gba/emulator/console_group.h"
#include "tools/machines/rom/loaded_rom.h"

namespace framelock::machines {

// Returns nothing while the consoles run well.
std::optional<Fault> diagnose(const LoadedRom& rom, const emulator::ConsoleGroup& consoles);

}  // namespace framelock::machines
