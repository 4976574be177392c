#include "tools/maps/map.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

#include "tools/base/error.h"
#include "tools/base/text.h"

namespace framelock::maps {
namespace {

std::optional<std::uint32_t> parse_argb(std::string_view text) {
  if (text.starts_with('#')) text.remove_prefix(1);
  if (text.size() != 6 && text.size() != 8) return std::nullopt;
  std::uint32_t colour = 0;
  const char* end = text.data() + text.size();
  if (std::from_chars(text.data(), end, colour, 16).ptr != end) return std::nullopt;
  return text.size() == 6 ? colour | 0xFF00'0000 : colour;
}

}  // namespace

void Quota::spend(std::size_t amount) {
  spent += amount;
  if (spent > limit) throw InputError(fmt::format(fmt::runtime(message), limit));
}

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

Box drawn_box(const Layer& layer, const Tileset& tileset, const Site& site, Placed placed) {
  const Tile& tile = tileset.tile(placed.id());
  const Point own = tile.image.empty() ? tileset.tile_size : tileset.size_of(tile);
  Point size = placed.has(Placed::flip_diagonal) ? Point{own.y, own.x} : own;
  Point offset = tileset.offset;
  if (tileset.fits_grid) {
    size = layer.tile_size;
    offset = offset * Point{size.x / own.x, size.y / own.y};
  }
  // A tile of another size than its cell shares the cell's bottom left corner.
  const Point cell{static_cast<double>(site.column), static_cast<double>(site.row + 1)};
  return {layer.offset + cell * layer.tile_size + site.nudge + offset - Point{0, size.y}, size};
}

std::string layer_named(const Layer& layer) { return "layer " + quote(layer.labels.name); }

void in_layer(const Map& map, const Layer& layer, std::size_t line,
              const std::function<void()>& action) {
  try {
    action();
  } catch (const InputError& error) {
    throw InputError(map.path, line, fmt::format("{}: {}", layer_named(layer), error.what()));
  }
}

std::int64_t to_integer(double value, std::string_view what) {
  if (value != std::floor(value) || std::abs(value) > std::numeric_limits<std::int32_t>::max()) {
    throw InputError(fmt::format("{} cannot be {}", what, value));
  }
  return static_cast<std::int64_t>(value);
}

std::optional<std::uint32_t> parse_colour(std::string_view text) {
  const auto colour = parse_argb(text);
  return colour ? std::optional(*colour & 0xFF'FFFF) : std::nullopt;
}

Tint Tint::parse(std::string_view text) {
  const std::uint32_t colour = parse_argb(text).value_or(UINT32_MAX);
  const auto channel = [colour](int shift) { return (colour >> shift & 0xFF) / 255.0; };
  return {{channel(16), channel(8), channel(0), channel(24)}};
}

Tint Tint::operator*(Tint other) const {
  std::ranges::transform(factors, other.factors, other.factors.begin(), std::multiplies{});
  return other;
}

}  // namespace framelock::maps
