#pragma once

#include <cstddef>

#include "client-gba/view/display.h"
#include "sim/platformer/course.h"

namespace framelock::gba {

Offset to_pixels(std::int32_t x, std::int32_t y);

// Adds sprites for what is in view. Coins come last, so a crowded screen drops them first.
// The flag of `seat`'s checkpoint is up.
void draw_actors(const platformer::World& world, const platformer::Course& course,
                 std::size_t seat);

}  // namespace framelock::gba
