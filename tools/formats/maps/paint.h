#pragma once

#include "tools/formats/maps/canvas.h"
#include "tools/formats/maps/frame.h"
#include "tools/formats/maps/survey.h"

namespace framelock::formats::maps {

// Whether it puts a tile in either grid.
bool makes_tiles(const Meaning& meaning);

// Paints the marked tiles and shapes that lie in `area`.
Canvas paint(const Map& map, const Survey& survey, const Scale& scale, const Area& area);

}  // namespace framelock::formats::maps
