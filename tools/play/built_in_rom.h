#pragma once

#include <memory>

#include "tools/cartridge/rom_replay.h"
#include "tools/machines/live_machine.h"

namespace framelock::play {

// framelock's own ROM, at the start of the inputs's game. A tick is a frame of its physics.
std::unique_ptr<machines::LiveMachine> start_built_in_rom(const cartridge::RomReplay& inputs);

}  // namespace framelock::play
