#pragma once

#include <cstdint>
#include <vector>

#include "tools/gba/emulator/mgba.h"

namespace framelock::emulator {

// Stops the making of samples, which is a tenth of an undrawn frame. The game cannot tell.
void mute(GBAAudio& audio);

// Returns the samples since the last call, left and right in turn. The first call ends `mute`.
std::vector<std::int16_t> take_samples(GBAAudio& audio, int samples_per_second);

}  // namespace framelock::emulator
