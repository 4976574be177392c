// Reads an object's numbers, and works out where Tiled draws it.

#include <fmt/core.h>

#include <cmath>
#include <numbers>

#include "tools/base/text.h"
#include "tools/maps/tiled/document.h"

namespace framelock::maps::tiled {
namespace {

// The result is exact at right angles, so that a box that is turned by one stays on the grid.
Point direction_of(double degrees) {
  const double radians = std::fmod(degrees, 360) * std::numbers::pi / 180;
  const Point direction{std::cos(radians), std::sin(radians)};
  return std::fmod(degrees, 90) == 0 ? Point{std::round(direction.x), std::round(direction.y)}
                                     : direction;
}

constexpr int corners_of_a_circle = 24;

std::vector<Point> ellipse_in(const Box& box) {
  const Point radius = box.size * Point{0.5, 0.5};
  std::vector<Point> points(corners_of_a_circle);
  for (int i = 0; i < corners_of_a_circle; ++i) {
    points[i] = box.top_left + radius + radius * direction_of(360.0 * i / corners_of_a_circle);
  }
  return points;
}

// Each of its two shorter sides is half a circle.
std::vector<Point> capsule_in(const Box& box) {
  constexpr int steps = corners_of_a_circle / 4;
  constexpr std::array<Point, 4> quarters{{{1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};
  const Point half{std::abs(box.size.x) / 2, std::abs(box.size.y) / 2};
  const Point radius{std::fmin(half.x, half.y), std::fmin(half.x, half.y)};
  const Point centre = box.top_left + box.size * Point{0.5, 0.5};
  std::vector<Point> points;
  for (int quarter = 0; quarter < 4; ++quarter) {
    for (int step = 0; step <= steps; ++step) {
      points.push_back(centre + (half - radius) * quarters[quarter] +
                       radius * direction_of(90.0 * (quarter * steps + step) / steps));
    }
  }
  return points;
}

Shape unturned(const ObjectEntry& object, Point anchor) {
  if (!object.points.empty()) {
    return {object.outline == Outline::polyline ? Form::line : Form::polygon, object.points};
  }
  const Point size{object.width.value_or(0), object.height.value_or(0)};
  if (size == Point{}) return {Form::point, {{}}};
  const Box box{Point{} - anchor * size, size};
  if (object.outline == Outline::ellipse) return {Form::polygon, ellipse_in(box)};
  if (object.outline == Outline::capsule) return {Form::polygon, capsule_in(box)};
  return {object.outline == Outline::text ? Form::text : Form::box, box.corners()};
}

}  // namespace

Shape shape_of(const ObjectEntry& object, Point anchor) {
  Shape shape = unturned(object, anchor);
  const auto [cosine, sine] = direction_of(object.rotation.value_or(0));
  for (Point& at : shape.corners) {
    at = object.position + Point{at.x * cosine - at.y * sine, at.x * sine + at.y * cosine};
  }
  return shape;
}

Point anchor_of(std::string_view alignment) {
  if (alignment == "top") return {0.5, 0};
  if (alignment == "center") return {0.5, 0.5};
  if (alignment == "bottom") return {0.5, 1};
  if (alignment == "left") return {0, 0.5};
  if (alignment == "right") return {1, 0.5};
  return {alignment.ends_with("right") ? 1.0 : 0.0, alignment.starts_with("top") ? 0.0 : 1.0};
}

// Most levels can do without these numbers, so a bad one is not an error.
void ObjectEntry::set_rotation(std::string_view text) {
  if (trim(text).empty()) return;
  rotation = parse_number(trim(text));
  if (!rotation) unread = fmt::format("rotation must be a number, not {}", quote(text));
}

void ObjectEntry::set_gid(std::string_view text) {
  const auto value = parse_integer(trim(text));
  gid = static_cast<std::uint32_t>(value.value_or(0));
  // Some writers hold the flips in a signed number.
  if (value != *gid && value != static_cast<std::int32_t>(*gid)) {
    gid = 0;
    unread = fmt::format("{} is not a tile id", quote(text));
  }
}

void ObjectEntry::add_point(std::string_view text) {
  const auto pair = split(text, ',');
  const auto x = parse_number(pair.front());
  const auto y = parse_number(pair.back());
  if (pair.size() != 2 || !x || !y) unread = fmt::format("{} is not a point", quote(text));
  points.push_back({x.value_or(0), y.value_or(0)});
}

}  // namespace framelock::maps::tiled
