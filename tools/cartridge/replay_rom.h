#pragma once

#include "tools/cartridge/rom_replay.h"
#include "tools/cartridge/rom_writer.h"

namespace framelock::cartridge {

// This ROM starts the replay's game at once, and gives every button of its keypad to the physics.
std::vector<std::uint8_t> keypad_rom(const RomReplay& replay);

// This ROM plays the replay, and compares its own hashes with those that the host works out here.
std::vector<std::uint8_t> replay_rom(const RomReplay& replay, const art::Art& art = {});

}  // namespace framelock::cartridge
