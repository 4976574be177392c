#pragma once

// Tells a map's author how it was read.

#include <string>
#include <vector>

#include "tools/maps/scale.h"
#include "tools/maps/tile_usage.h"

namespace framelock::maps {

// Lists what got each mark, what was ignored, and what was read by the grid and not as it is drawn.
std::vector<std::string> describe(const TileUsage& usage, const Scale& scale, const Area& level);

// Explains how to mark the ground, and lists the unmarked things that could be the ground.
std::string advice_on_ground(const TileUsage& usage);

}  // namespace framelock::maps
