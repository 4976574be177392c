#pragma once

#include <span>

#include "tools/cartridge/art/painter.h"

namespace framelock::art {

// Returns a gba::LevelArt, its tiles and its cells. `sheets` has an image for each of the
// scenery's. Throws if video memory cannot hold the result.
Bytes make_level_art(const Scenery& scenery, std::span<const Image> sheets);

}  // namespace framelock::art
