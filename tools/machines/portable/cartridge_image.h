#pragma once

#include "tools/gba/emulator/snapshot.h"

namespace framelock::machines {

// Returns whether the bytes begin as a .gba does.
bool has_cartridge_header(emulator::ByteView image);

// Returns whether a .gba is linked to run at 0x02000000, and does not copy itself there from a
// cartridge. Its header does not say.
bool needs_multiboot(emulator::ByteView image);

}  // namespace framelock::machines
