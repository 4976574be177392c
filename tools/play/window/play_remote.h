#pragma once

#include <optional>
#include <string>

#include "tools/play/remote/remote_game.h"

namespace framelock::window {

// Each stays in a room until that closes or the user leaves. Returns what went wrong, if anything.
std::optional<std::string> play_remote(const play::SeatSetup& setup);

// With no display, it follows the room all the same, to check and record its games.
std::optional<std::string> watch_remote(play::VisitSetup setup, const std::string& code);

}  // namespace framelock::window
