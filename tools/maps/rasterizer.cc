#include "tools/maps/rasterizer.h"

#include <array>
#include <bit>
#include <cmath>

#include "sim/core/framelock_core.h"

namespace framelock::maps {
namespace {

using Polygon = std::vector<Point>;

constexpr int side = FRAMELOCK_TILE_SIZE;

// A pixel is sampled just below its centre, so that an edge at 45 degrees is never a tie. A
// diagonal half of a tile then has 28 pixels or 36.
constexpr Point sample{0.5, 0.51};
constexpr int half_of_the_pixels = 28;
constexpr int most_pixels_off_a_slope = 12;

// Returns the pixels under a floor that has these heights at the tile's left and right.
constexpr std::uint64_t pixels_under(double left, double right) {
  std::uint64_t pixels = 0;
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      if (side - (y + sample.y) < left + (right - left) * (x + sample.x) / side) {
        pixels |= std::uint64_t{1} << (y * side + x);
      }
    }
  }
  return pixels;
}

struct FloorShape {
  std::uint64_t pixels = 0;
  std::uint8_t slope = FRAMELOCK_EMPTY;
};

// The flat ones are here so that a floor that is off the grid is not taken for a slope.
constexpr auto floor_shapes = std::to_array<FloorShape>({
    {pixels_under(0, 0)},
    {pixels_under(1, 1)},
    {pixels_under(2, 2)},
    {pixels_under(3, 3)},
    {pixels_under(4, 4)},
    {pixels_under(5, 5)},
    {pixels_under(6, 6)},
    {pixels_under(7, 7)},
    {pixels_under(8, 8)},
    {pixels_under(0, 8), FRAMELOCK_RISE},
    {pixels_under(8, 0), FRAMELOCK_FALL},
    {pixels_under(0, 4), FRAMELOCK_RISE_LOW},
    {pixels_under(4, 8), FRAMELOCK_RISE_HIGH},
    {pixels_under(8, 4), FRAMELOCK_FALL_HIGH},
    {pixels_under(4, 0), FRAMELOCK_FALL_LOW},
});

std::uint8_t slope_like(std::uint64_t pixels) {
  if (pixels == 0 || ~pixels == 0) return FRAMELOCK_EMPTY;
  const auto distance = [&](const FloorShape& each) { return std::popcount(each.pixels ^ pixels); };
  const FloorShape nearest = std::ranges::min(floor_shapes, {}, distance);
  return distance(nearest) <= most_pixels_off_a_slope ? nearest.slope : 0;
}

// Returns the start and the length between the nearest grid lines that are at least a tile apart.
std::pair<double, double> snapped(double from, double length) {
  const double first = std::floor(from / side + 0.5);
  const double last = std::floor((from + length) / side + 0.5);
  if (last > first) return {first * side, (last - first) * side};
  return {std::floor((from + length / 2) / side) * side, side};
}

Polygon snapped(const Box& box) {
  const auto [left, width] = snapped(box.top_left.x, box.size.x);
  const auto [top, height] = snapped(box.top_left.y, box.size.y);
  return Box{{left, top}, {width, height}}.corners();
}

// A line is the top of a floor one tile thick, or else a wall.
Polygon thickened(Point from, Point to) {
  const Box box = Box::around(std::array{from, to});
  if (box.size.x < side) return snapped(box);
  const Point thickness{0, side * std::max(1.0, box.size.y / box.size.x)};
  return {from, to, to + thickness, from + thickness};
}

std::vector<Polygon> polygons_of(const Shape& shape) {
  const Polygon& corners = shape.corners;
  if (shape.form == Form::line && corners.size() > 2 && corners.front() == corners.back()) {
    return {corners};
  }
  if (shape.form == Form::line) {
    std::vector<Polygon> pieces;
    for (std::size_t i = 1; i < corners.size(); ++i) {
      pieces.push_back(thickened(corners[i - 1], corners[i]));
    }
    return pieces;
  }
  // A point stands in the tile above a line, as feet do.
  if (shape.form == Form::point) return {snapped({corners[0] - Point{0, 0.001}, {}})};
  const bool is_upright =
      shape.form != Form::polygon && (corners[0].x == corners[1].x || corners[0].y == corners[1].y);
  return {is_upright ? snapped(Box::around(corners)) : corners};
}

Area touched_by(std::span<const Point> polygon) {
  const Box box = Box::around(polygon);
  const auto below = [](double at) { return static_cast<std::int64_t>(std::floor(at / side)); };
  const Point end = box.top_left + box.size;
  return {below(box.top_left.x), below(box.top_left.y), -below(-end.x), -below(-end.y)};
}

}  // namespace

Area area_of(const Shape& shape) {
  Area area;
  for (const Polygon& polygon : polygons_of(shape)) area.include(touched_by(polygon));
  return area;
}

Rasterizer::Rasterizer(std::span<const Shape> shapes, const Area& clip, Quota& quota) {
  for (const Shape& shape : shapes) area_.include(area_of(shape).clipped(clip));
  quota.spend(area_.width() * area_.height());
  pixels_.resize(static_cast<std::size_t>(area_.width() * area_.height()));
  for (const Shape& shape : shapes) {
    for (const Polygon& polygon : polygons_of(shape)) fill(polygon, quota);
  }
  const auto is_half = [](std::uint64_t each) { return std::popcount(each) >= half_of_the_pixels; };
  if (std::ranges::any_of(pixels_, is_half)) least_pixels_ = half_of_the_pixels;
}

void Rasterizer::fill(std::span<const Point> polygon, Quota& quota) {
  const Area area = touched_by(polygon).clipped(area_);
  quota.spend((area.height() * side + 1) * std::ssize(polygon) + area.height() * area.width());
  std::vector<double> crossings;
  for (std::int64_t y = area.top * side; y < area.bottom * side; ++y) {
    const double level = static_cast<double>(y) + sample.y;
    crossings.clear();
    for (Point from = polygon.back(); const Point to : polygon) {
      if ((from.y < level) != (to.y < level)) {
        crossings.push_back(from.x + (to.x - from.x) * (level - from.y) / (to.y - from.y));
      }
      from = to;
    }
    std::ranges::sort(crossings);
    for (std::size_t i = 1; i < crossings.size(); i += 2) {
      fill_row(y - area_.top * side, crossings[i - 1], crossings[i]);
    }
  }
}

// `y` is from the top of the area.
void Rasterizer::fill_row(std::int64_t y, double from, double to) {
  const auto pixel_at = [&](double x) {
    const auto pixel = static_cast<std::int64_t>(std::ceil(x - sample.x));
    return std::clamp<std::int64_t>(pixel - area_.left * side, 0, area_.width() * side);
  };
  const std::int64_t end = pixel_at(to);
  for (std::int64_t x = pixel_at(from); x < end;) {
    const std::int64_t run = std::min(side - x % side, end - x);
    pixels_[y / side * area_.width() + x / side] |= ((std::uint64_t{1} << run) - 1)
                                                    << (y % side * side + x % side);
    x += run;
  }
}

bool Rasterizer::covers(std::int64_t column, std::int64_t row) const {
  return area_.holds(column, row) &&
         std::popcount(pixels_[area_.index_of(column, row)]) >= least_pixels_;
}

std::uint8_t Rasterizer::ground_at(std::int64_t column, std::int64_t row) const {
  if (!area_.holds(column, row)) return FRAMELOCK_EMPTY;
  if (const std::uint8_t slope = slope_like(pixels_[area_.index_of(column, row)])) return slope;
  return covers(column, row) ? FRAMELOCK_SOLID : FRAMELOCK_EMPTY;
}

bool Rasterizer::has_slope() const {
  return std::ranges::any_of(pixels_, [](std::uint64_t each) { return slope_like(each) != 0; });
}

}  // namespace framelock::maps
