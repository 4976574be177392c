#pragma once

// What stands in a map and is no tile. Lengths are the level's pixels, from the map's origin.

#include <string>
#include <vector>

#include "tools/formats/level.h"
#include "tools/formats/maps/census.h"
#include "tools/formats/maps/frame.h"

namespace framelock::formats::maps {

struct Actors {
  Starts starts;
  std::vector<LevelObject> objects;
  std::vector<std::string> notes;
};

Actors find_actors(const Map& map, const Census& census, const Scale& scale,
                   const MarksFile& marks);

}  // namespace framelock::formats::maps
