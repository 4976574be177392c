#pragma once

#include <filesystem>
#include <set>

namespace framelock::verify {

// A game's set-up ends in .replay too, but is no test. This removes the set-ups of the game files
// that any of them names, and of those in the folders above one that names nothing to play.
void remove_setups(std::set<std::filesystem::path>& replays);

}  // namespace framelock::verify
