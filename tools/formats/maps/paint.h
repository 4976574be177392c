#pragma once

#include "tools/formats/maps/canvas.h"
#include "tools/formats/maps/census.h"
#include "tools/formats/maps/frame.h"

namespace framelock::formats::maps {

// Whether it puts a tile in either grid.
bool makes_tiles(const Meaning& meaning);

// Paints the marked tiles and shapes that lie in `area`.
Canvas paint(const Map& map, const Census& census, const Scale& scale, const Area& area);

}  // namespace framelock::formats::maps
