#pragma once

#include <cstdint>
#include <string>

#include "tests/net/fake/network.h"

namespace framelock::testing {

// Compares every game's recording, every console's confirmed states and all that watchers were
// sent with the script played straight through. Returns what is wrong, or nothing.
std::string find_disagreement(const Network& network);

// Plays a whole schedule in which the seed picks everything. Returns what went wrong, or nothing.
std::string run_trial(std::uint32_t seed);

}  // namespace framelock::testing
