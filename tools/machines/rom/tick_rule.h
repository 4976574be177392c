#pragma once

#include <cstdint>
#include <string_view>

#include "tools/gba/emulator/snapshot.h"
#include "tools/gba/emulator/sync_rule.h"
#include "tools/machines/rom/rom_files.h"

namespace framelock::machines {

// What a game file's `tick` means for its ROM.
struct TickRule : emulator::SyncRule {
  // This many sync points come before the first tick, and see no button held.
  std::uint32_t skipped = 0;
};

// For "keys after FUNCTION", this plays the ROM's start-up with that save. Throws InputError.
TickRule parse_tick(std::string_view text, const RomFiles& files, emulator::ByteView save);

}  // namespace framelock::machines
