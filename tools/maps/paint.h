#pragma once

#include "tools/maps/area.h"
#include "tools/maps/scale.h"
#include "tools/maps/tile_usage.h"

namespace framelock::maps {

// Each cell is a FRAMELOCK_ tile.
struct LevelGrids {
  std::vector<std::uint8_t> plain;
  std::vector<std::uint8_t> rich;
};

// Paints the marked tiles and shapes that lie in `area`.
LevelGrids paint(const Map& map, const TileUsage& usage, const Scale& scale, const Area& area);

}  // namespace framelock::maps
