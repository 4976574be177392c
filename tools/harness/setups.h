#pragma once

#include <filesystem>
#include <set>

namespace framelock::harness {

// A game's set-up ends in .replay too, but is no test. This removes those that name nothing to play
// and are the set-up of a game file: one that another of them names, or one in a folder above.
void remove_setups(std::set<std::filesystem::path>& replays);

}  // namespace framelock::harness
