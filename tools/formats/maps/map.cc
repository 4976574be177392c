#include "tools/formats/maps/map.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

#include "tools/formats/error.h"
#include "tools/formats/text.h"

namespace framelock::formats::maps {

Box Box::around(std::span<const Point> points) {
  const auto [left, right] = std::ranges::minmax(points, {}, &Point::x);
  const auto [top, bottom] = std::ranges::minmax(points, {}, &Point::y);
  return {{left.x, top.y}, {right.x - left.x, bottom.y - top.y}};
}

std::vector<Point> Box::corners() const {
  return {top_left, top_left + Point{size.x, 0}, top_left + size, top_left + Point{0, size.y}};
}

const Tile& Tileset::tile(std::int64_t id) const {
  static const Tile plain;
  const auto found = tiles.find(id - first_id);
  return found == tiles.end() ? plain : found->second;
}

Point Tileset::size_of(const Tile& tile) const {
  return tile.source.size.x > 0 && tile.source.size.y > 0 ? tile.source.size : tile_size;
}

std::optional<std::int64_t> Tileset::number_of(std::int64_t id) const {
  return first_number ? std::optional(*first_number + id - first_id) : std::nullopt;
}

const Tileset& Map::tileset_of(std::uint32_t id) const {
  const auto after = std::ranges::upper_bound(tilesets, id, {}, &Tileset::first_id);
  if (after == tilesets.begin()) throw InputError(fmt::format("tile {} is in no tileset", id));
  return *std::prev(after);
}

void in_layer(const Map& map, const Layer& layer, std::size_t line,
              const std::function<void()>& action) {
  try {
    action();
  } catch (const InputError& error) {
    throw InputError(map.path, line,
                     fmt::format("layer {}: {}", quote(layer.labels.name), error.what()));
  }
}

std::int64_t to_integer(double value, std::string_view what) {
  if (value != std::floor(value) || std::abs(value) > std::numeric_limits<std::int32_t>::max()) {
    throw InputError(fmt::format("{} cannot be {}", what, value));
  }
  return static_cast<std::int64_t>(value);
}

std::optional<std::uint32_t> parse_colour(std::string_view text) {
  if (text.starts_with('#')) text.remove_prefix(1);
  if (text.size() != 6 && text.size() != 8) return std::nullopt;
  std::uint32_t colour = 0;
  const char* end = text.data() + text.size();
  if (std::from_chars(text.data(), end, colour, 16).ptr != end) return std::nullopt;
  return colour & 0xFF'FFFF;
}

}  // namespace framelock::formats::maps
