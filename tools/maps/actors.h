#pragma once

// Finds a map's starts and objects. Lengths are the level's pixels, from the map's origin.

#include <string>
#include <vector>

#include "tools/formats/level.h"
#include "tools/maps/scale.h"
#include "tools/maps/tile_usage.h"

namespace framelock::maps {

struct Actors {
  formats::Starts starts;
  std::vector<formats::LevelObject> objects;
  std::vector<std::string> notes;
};

Actors find_actors(const Map& map, const TileUsage& usage, const Scale& scale,
                   const MarksFile& marks);

}  // namespace framelock::maps
