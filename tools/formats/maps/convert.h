#pragma once

// From a map to a level of 8 px tiles.

#include "tools/formats/level.h"
#include "tools/formats/maps/canvas.h"
#include "tools/formats/maps/map.h"
#include "tools/formats/maps/marks_file.h"

namespace framelock::formats::maps {

struct Conversion {
  LevelFile level;
  Area area;  // that the level takes, in its tiles from the map's origin
  std::vector<const Rule*> unmatched_rules;
};

Conversion convert(const Map& map, const MarksFile& marks);

}  // namespace framelock::formats::maps
