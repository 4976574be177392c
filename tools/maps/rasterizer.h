#pragma once

// Shapes as they fall on the grid of 8 px tiles. Lengths are the level's pixels.

#include <cstdint>
#include <span>
#include <vector>

#include "tools/maps/area.h"
#include "tools/maps/map.h"

namespace framelock::maps {

// Returns a limit on the work that a map's shapes can ask for.
inline Quota shape_quota() { return {64'000'000, "the map's shapes are too many and too large"}; }

// Returns the tiles that a shape touches.
Area area_of(const Shape& shape);

class Rasterizer {
 public:
  // Only what lies in `clip` is kept.
  Rasterizer(std::span<const Shape> shapes, const Area& clip, Quota& quota);

  const Area& area() const { return area_; }

  // Returns whether about half of the tile is covered. If no tile is, one covered pixel is enough.
  bool covers(std::int64_t column, std::int64_t row) const;

  // Returns the slope that the covered part looks like, or else solid or empty.
  std::uint8_t ground_at(std::int64_t column, std::int64_t row) const;
  bool has_slope() const;

 private:
  void fill(std::span<const Point> polygon, Quota& quota);
  void fill_row(std::int64_t y, double from, double to);

  Area area_;
  std::vector<std::uint64_t> pixels_;  // of each tile, a byte for each row from the top
  int least_pixels_ = 1;               // to count as covered
};

}  // namespace framelock::maps
