#pragma once

// A level's objects as a pack of the `platformer` model holds them.

#include <cstdint>
#include <span>
#include <vector>

#include "sim/tuning.h"
#include "tools/formats/level.h"

namespace framelock::formats {

// Those of the kinds that the model has, at whole pixels.
std::vector<std::uint8_t> pack_objects(const LevelFile& level);

std::vector<LevelObject> unpack_objects(std::span<const std::uint8_t> bytes);

// Throws InputError if the model would leave any of them out.
void check_objects(const LevelFile& level, const sim::Tuning& tuning);

}  // namespace framelock::formats
