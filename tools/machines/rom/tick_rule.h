#pragma once

#include <string_view>

#include "tools/gba/emulator/snapshot.h"
#include "tools/machines/portable/startup.h"
#include "tools/machines/rom/rom_files.h"

namespace framelock::machines {

// For "keys after FUNCTION", this plays the ROM's start-up with that save. Throws InputError.
TickRule parse_tick(std::string_view text, const RomFiles& files, emulator::ByteView save);

}  // namespace framelock::machines
