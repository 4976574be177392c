#include "tools/maps/scale.h"

#include <fmt/core.h>

#include <cmath>

#include "tools/base/error.h"

namespace framelock::maps {
namespace {

constexpr std::int64_t max_tiles_in_all_layers = std::int64_t{64} * sim::max_level_tiles;

std::int64_t nearest_tiles(double pixels) { return std::llround(pixels / sim::tile_size); }

// Editors leave offsets such as 0.002 behind.
bool is_whole_tiles(double pixels) {
  return std::abs(std::remainder(pixels, sim::tile_size)) < 0.5;
}

}  // namespace

Scale::Scale(const Map& map, const MarksFile& marks)
    : map_(map),
      is_given_(marks.tile && map.tile_size.x > 0 && map.tile_size.y > 0),
      tile_size_(is_given_ ? Point{1.0 * *marks.tile, 1.0 * *marks.tile} : map.tile_size) {
  at_line(map.path, map.line, [&] {
    check_tile_size(map.tile_size);
    formats::check_level_size(nearest_tiles(tile_size_.x), nearest_tiles(tile_size_.y));
    // An infinite map's stated size means little, and may be 0.
    if (!map.is_infinite) check_size(stated_area());
  });
  check_patches();
}

Point Scale::operator()(Point point) const {
  const auto scaled = [&](double length, double from, double to) {
    constexpr double far = 1e12;
    return std::isnan(length) ? far
                              : std::clamp(is_given_ ? length * to / from : length, -far, far);
  };
  return {scaled(point.x, map_.tile_size.x, tile_size_.x),
          scaled(point.y, map_.tile_size.y, tile_size_.y)};
}

Shape Scale::operator()(Shape shape) const {
  for (Point& corner : shape.corners) corner = (*this)(corner);
  return shape;
}

Area Scale::stated_area() const {
  const Point size = (*this)(map_.size);
  return {0, 0, std::llround(std::ceil(size.x / sim::tile_size)),
          std::llround(std::ceil(size.y / sim::tile_size))};
}

Grid Scale::grid_of(const Layer& layer) const {
  const Point size = (*this)(layer.tile_size);
  const Point offset = (*this)(layer.offset);
  const auto tiles_in = [](double length) {
    return std::clamp<std::int64_t>(nearest_tiles(length), 1, sim::max_level_side + 1);
  };
  return {tiles_in(size.x), tiles_in(size.y), nearest_tiles(offset.x), nearest_tiles(offset.y)};
}

bool Scale::is_on_grid(const Layer& layer) const {
  const Point offset = (*this)(layer.offset);
  return is_whole_tiles(offset.x) && is_whole_tiles(offset.y);
}

void Scale::check_grid(const Layer& layer) const {
  check_tile_size(layer.tile_size);
  if (is_given_ || is_on_grid(layer)) return;
  throw InputError(fmt::format(
      "its offset of {} px is not a multiple of {}; to move it to the nearest, put tile = {} in a "
      "{} beside the map",
      is_whole_tiles(layer.offset.x) ? layer.offset.y : layer.offset.x, sim::tile_size,
      map_.tile_size.x, marks_file_name));
}

void Scale::check_size(const Area& area) const {
  try {
    formats::check_level_size(area.width(), area.height());
  } catch (const InputError& error) {
    if (area.is_empty() || tile_size_.x <= sim::tile_size) throw;
    throw InputError(fmt::format("{}; tile = {} in a {} beside the map would make it smaller",
                                 error.what(), sim::tile_size, marks_file_name));
  }
}

void Scale::check_tile_size(Point size) const {
  const Point taken = (*this)(size);
  const auto fits = [](double length) {
    return length > 0 && std::fmod(length, sim::tile_size) == 0;
  };
  if (fits(taken.x) && fits(taken.y)) return;
  throw InputError(fmt::format(
      "tiles are {} by {} px; each side must be a multiple of {}, so give a size to take the "
      "map's tiles as, such as tile = 16, in a {} beside it",
      taken.x, taken.y, sim::tile_size, marks_file_name));
}

void Scale::check_patches() const {
  Quota tiles{max_tiles_in_all_layers, "the layers hold more than {} tiles together"};
  for (const Layer& layer : map_.layers) {
    const Grid grid = grid_of(layer);
    for (const Patch& patch : layer.patches) {
      at_line(map_.path, patch.line, [&] {
        formats::check_level_size(patch.width * grid.across, patch.height * grid.down);
        tiles.spend(patch.width * grid.across * patch.height * grid.down);
      });
    }
    at_line(map_.path, layer.line,
            [&] { tiles.spend(std::ssize(layer.loose_tiles) * grid.across * grid.down); });
  }
}

Point from_corner(const Area& area, Point scaled) {
  return scaled - Point{static_cast<double>(area.left * sim::tile_size),
                        static_cast<double>(area.top * sim::tile_size)};
}

}  // namespace framelock::maps
