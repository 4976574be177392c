#pragma once

#include <memory>

#include "tools/cartridge/reel.h"
#include "tools/machines/live_machine.h"

namespace framelock::play {

// framelock's own ROM, at the start of the reel's game. A tick is a frame of its physics.
std::unique_ptr<machines::LiveMachine> start_built_in_rom(const cartridge::Reel& reel);

}  // namespace framelock::play
