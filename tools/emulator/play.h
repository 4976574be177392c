#pragma once

#include <filesystem>

#include "tools/emulator/live_game.h"

namespace framelock::emulator {

// Runs the ROM in a window until it is closed or the process is told to stop. Then it writes
// the recording, unless `record` is empty.
void play(LiveGame& game, const std::filesystem::path& record);

}  // namespace framelock::emulator
