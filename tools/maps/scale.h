#pragma once

// Where a map's pixels and tiles fall in the level.

#include <cstdint>

#include "tools/maps/area.h"
#include "tools/maps/map.h"
#include "tools/maps/marks_file.h"

namespace framelock::maps {

// Where one layer's tiles fall, in tiles of 8 px.
struct Grid {
  std::int64_t across = 1;  // level tiles to one of the layer's
  std::int64_t down = 1;
  std::int64_t left = 0;
  std::int64_t top = 0;

  Area area_of(const Area& tiles) const {
    return {left + tiles.left * across, top + tiles.top * down, left + tiles.right * across,
            top + tiles.bottom * down};
  }
  Area area_of(const Site& site) const {
    return area_of(Area{site.column, site.row, site.column + 1, site.row + 1});
  }
};

// Takes each map tile as the size that marks.toml gives, if it gives one.
class Scale {
 public:
  // Throws unless the map's tiles then fit the level's, and its layers are within the limits.
  Scale(const Map& map, const MarksFile& marks);

  // The result is finite, and small enough for an integer.
  Point operator()(Point point) const;
  Shape operator()(Shape shape) const;

  Area stated_area() const;

  // Throws if a level of that area is past the limits.
  void check_size(const Area& area) const;

  // Rounds the layer's tile size and offset to the nearest whole tiles.
  Grid grid_of(const Layer& layer) const;
  bool is_on_grid(const Layer& layer) const;
  // Throws if the layer needs more rounding than is allowed without a tile size in marks.toml.
  void check_grid(const Layer& layer) const;

 private:
  void check_tile_size(Point size) const;
  void check_patches() const;

  const Map& map_;
  bool is_given_;
  Point tile_size_;  // in the level
};

// Returns a point's position from the top left of `area`, in pixels.
Point from_corner(const Area& area, Point scaled);

}  // namespace framelock::maps
