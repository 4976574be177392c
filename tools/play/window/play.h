#pragma once

#include <filesystem>

#include "tools/play/live_game.h"
#include "tools/play/play_session.h"

namespace framelock::window {

// Runs the ROM in a window until it is closed or the process is told to stop. It records
// the play, unless `record` is empty.
void play(play::LiveGame& game, const std::filesystem::path& record);

// The same for a user's game or for a replay, from `first_frame` of that if it is not 0.
void show(play::PlaySession& showing, std::uint32_t first_frame,
          const std::filesystem::path& record);

}  // namespace framelock::window
