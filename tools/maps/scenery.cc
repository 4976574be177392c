#include "tools/maps/scenery.h"

#include <fmt/core.h>

#include <cmath>
#include <map>

#include "tools/base/error.h"
#include "tools/base/text.h"
#include "tools/maps/convert.h"
#include "tools/maps/scale.h"
#include "tools/maps/tile_usage.h"

namespace framelock::maps {
namespace {

std::int32_t whole(double pixels) {
  constexpr double far = 1 << 29;
  return static_cast<std::int32_t>(std::floor(std::fmin(std::fmax(pixels, -far), far) + 0.5));
}

std::uint8_t out_of_255(double share) {
  return static_cast<std::uint8_t>(std::lround(255 * std::fmin(std::fmax(share, 0), 1)));
}

// Rounds the edges, and not the size, so that neighbours meet.
Scenery::Rectangle rounded(Point from, Point to) {
  return {whole(from.x), whole(from.y), whole(to.x) - whole(from.x), whole(to.y) - whole(from.y)};
}

Box source_of(const Tileset& tileset, std::uint32_t id) {
  const Tile& tile = tileset.tile(id);
  if (!tile.image.empty()) return {tile.source.top_left, tileset.size_of(tile)};
  if (tileset.image.empty() || tileset.columns < 1) {
    throw InputError(fmt::format(
        "tileset {} names no image, or not its width, so it cannot be drawn", quote(tileset.name)));
  }
  const auto [row, column] = std::div(id - tileset.first_id, tileset.columns);
  const Point step = tileset.tile_size + Point{tileset.spacing, tileset.spacing};
  return {Point{tileset.margin, tileset.margin} +
              Point{static_cast<double>(column), static_cast<double>(row)} * step,
          tileset.tile_size};
}

// A coin that has been taken, or an enemy that has walked off, must leave nothing behind.
bool is_static(const TileUse& use) {
  const Meaning& meaning = use.meaning;
  return meaning.plain ||
         !(meaning.is(Mark::coin) || meaning.is(Mark::enemy) || meaning.is(Mark::platform));
}

class SceneryBuilder {
 public:
  SceneryBuilder(const Map& map, const MarksFile& marks)
      : map_(map), usage_(map, marks), scale_(map, marks), area_(convert(map, marks).area) {}

  Scenery build() && {
    scenery_ = {static_cast<std::int32_t>(area_.width() * sim::tile_size),
                static_cast<std::int32_t>(area_.height() * sim::tile_size), map_.background};
    for (const LayerUse& uses : usage_.layers()) {
      const Layer& layer = *uses.layer;
      if (!layer.is_visible || layer.holds_values) continue;
      const auto [red, green, blue, alpha] = layer.tint.factors;
      Scenery::Layer drawn{.name = layer.labels.name,
                           .opacity = layer.opacity * alpha,
                           .tint = {out_of_255(red), out_of_255(green), out_of_255(blue)}};
      usage_.for_each_use(uses, is_static, [&](const Site& site, Placed placed, const TileUse&) {
        pieces_.spend(1);
        drawn.pieces.push_back(piece_of(layer, site, placed));
      });
      for (std::size_t i = 0; i < layer.objects.size(); ++i) {
        // Other objects are ornament, or are drawn by the game.
        if (uses.objects[i].makes_tiles()) add_if_tile(layer.objects[i], drawn.pieces);
      }
      if (!drawn.pieces.empty()) scenery_.layers.push_back(std::move(drawn));
    }
    return std::move(scenery_);
  }

 private:
  Scenery::Piece piece_of(const Layer& layer, const Site& site, Placed placed) {
    const Tileset& tileset = map_.tileset_of(placed.id());
    const Box source = source_of(tileset, placed.id());
    const auto [corner, size] = drawn_box(layer, tileset, site, placed);
    return {sheet_of(tileset, tileset.tile(placed.id())),
            rounded(source.top_left, source.top_left + source.size),
            rounded(from_corner(area_, scale_(corner)), from_corner(area_, scale_(corner + size))),
            placed.has(Placed::flip_diagonal),
            placed.has(Placed::flip_x),
            placed.has(Placed::flip_y),
            out_of_255(site.opacity)};
  }

  // An object that is not turned by a multiple of 90 degrees is left out.
  void add_if_tile(const Object& object, std::vector<Scenery::Piece>& pieces) {
    if (!object.has_tile_of_map || object.shape.corners.size() != 4) return;
    std::vector<Point> corners = object.shape.corners;
    for (Point& corner : corners) corner = from_corner(area_, scale_(corner));
    const Point across = corners[1] - corners[0];
    const Point down = corners[3] - corners[0];
    const bool is_on_side = whole(across.x) == 0;
    if (!is_on_side && whole(across.y) != 0) return;
    const bool flips_across = (across.x + across.y < 0) != object.tile.has(Placed::flip_x);
    const bool flips_down = (down.x + down.y < 0) != object.tile.has(Placed::flip_y);
    const Tileset& tileset = map_.tileset_of(object.tile.id());
    const Box source = source_of(tileset, object.tile.id());
    const Box place = Box::around(corners);
    pieces.push_back({sheet_of(tileset, tileset.tile(object.tile.id())),
                      rounded(source.top_left, source.top_left + source.size),
                      rounded(place.top_left, place.top_left + place.size), is_on_side,
                      is_on_side ? flips_down : flips_across,
                      is_on_side ? flips_across : flips_down, out_of_255(object.opacity)});
  }

  std::uint32_t sheet_of(const Tileset& tileset, const Tile& tile) {
    const std::filesystem::path& image = tile.image.empty() ? tileset.image : tile.image;
    const auto [entry, is_new] =
        sheets_.try_emplace(&image, static_cast<std::uint32_t>(scenery_.sheets.size()));
    if (is_new) scenery_.sheets.push_back({image, tileset.transparent});
    return entry->second;
  }

  const Map& map_;
  TileUsage usage_;
  Scale scale_;
  Area area_;
  Scenery scenery_;
  Quota pieces_{4'000'000, "more than {} tiles are visible"};
  std::map<const std::filesystem::path*, std::uint32_t> sheets_;
};

}  // namespace

Scenery scenery_of(const Map& map, const MarksFile& marks) {
  return SceneryBuilder(map, marks).build();
}

}  // namespace framelock::maps
