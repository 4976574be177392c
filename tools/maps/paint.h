#pragma once

#include "tools/maps/canvas.h"
#include "tools/maps/frame.h"
#include "tools/maps/tile_usage.h"

namespace framelock::maps {

bool makes_tiles(const Meaning& meaning);

// Paints the marked tiles and shapes that lie in `area`.
LevelGrids paint(const Map& map, const TileUsage& tile_usage, const Scale& scale, const Area& area);

}  // namespace framelock::maps
