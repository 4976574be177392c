#pragma once

// Random play seldom finds a trick that takes skill, but the user may have recorded one.

#include <filesystem>
#include <functional>
#include <span>
#include <vector>

#include "tools/machines/playhead.h"
#include "tools/search/inputs.h"

namespace framelock::search {

// Those of the suite's replays, and of the replays in the check's own folder, that play the check's
// game and level. Each comes once, in an order that no command line changes.
std::vector<std::filesystem::path> replays_like(const formats::Replay& check,
                                                std::span<const std::filesystem::path> suite);

// Plays a replay's inputs alone on the playhead's game, whatever tuning, keys or `set` lines the
// replay has. It calls `goes_on` after each frame, with the inputs so far. A replay that cannot be
// read, or played to its end, is played as far as it goes; its own test says what is wrong.
void play_inputs(const std::filesystem::path& replay, machines::Playhead& playhead,
                 const std::function<bool(const Inputs&)>& goes_on);

}  // namespace framelock::search
