#pragma once

#include "tools/maps/canvas.h"
#include "tools/maps/census.h"
#include "tools/maps/frame.h"

namespace framelock::maps {

// Whether it puts a tile in either grid.
bool makes_tiles(const Meaning& meaning);

// Paints the marked tiles and shapes that lie in `area`.
Canvas paint(const Map& map, const Census& census, const Scale& scale, const Area& area);

}  // namespace framelock::maps
