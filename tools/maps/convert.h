#pragma once

// Converts a map to a level of 8 px tiles.

#include "tools/formats/level.h"
#include "tools/maps/area.h"
#include "tools/maps/map.h"
#include "tools/maps/marks_file.h"

namespace framelock::maps {

struct Conversion {
  formats::LevelFile level;
  Area area;  // the level's extent, in its tiles from the map's origin
  std::vector<const Rule*> unmatched_rules;
};

Conversion convert(const Map& map, const MarksFile& marks);

}  // namespace framelock::maps
