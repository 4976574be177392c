#pragma once

#include <filesystem>
#include <set>
#include <span>

namespace framelock::verify {

// A set-up ends in .replay too, but is no test. This removes those that the replays, the checks and
// their game files lead to. One that a replay names stays if it has a golden or checks of its own.
void remove_setups(std::set<std::filesystem::path>& replays,
                   std::span<const std::filesystem::path> checks);

}  // namespace framelock::verify
