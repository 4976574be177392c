#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "tools/live/live_game.h"
#include "tools/live/remote_game.h"
#include "tools/live/showing.h"

namespace framelock::window {

// Runs the ROM in a window until it is closed or the process is told to stop. Then it writes
// the recording, unless `record` is empty.
void play(live::LiveGame& game, const std::filesystem::path& record);

// The same for a user's game or for a replay, from `first_frame` of that if it is not 0.
void show(live::Showing& showing, std::uint32_t first_frame, const std::filesystem::path& record);

// The same for a seat on a server, until the game ends. Returns what went wrong, if anything.
std::optional<std::string> play_remote(const live::RemoteSetup& setup);

}  // namespace framelock::window
