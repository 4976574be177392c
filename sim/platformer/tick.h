#pragma once

#include <cstdint>

#include "sim/platformer/course.h"

namespace framelock::platformer {

// Makes `world` the state before frame 1.
void start(World& world, std::uint32_t player_count, const Course& course, const Terrain& terrain);

// Plays one frame of a world that was started on the same course.
void tick(World& world, const Course& course, const Terrain& terrain, const FramelockInput& input);

}  // namespace framelock::platformer
