#pragma once

#include <cstdint>
#include <string>

#include "tests/net/fake/network.h"

namespace framelock::testing {

// Compares every console's confirmed states, and the recording, with the script played straight
// through. Returns what is wrong, or nothing.
std::string find_disagreement(const Network& network, const formats::OwnedPack& game,
                              const Reel& script, std::uint32_t last_frame);

// Plays a whole game in which the seed picks everything. Returns what went wrong, or nothing.
std::string run_trial(std::uint32_t seed);

}  // namespace framelock::testing
