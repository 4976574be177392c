#include "tools/cartridge/art/level_art.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <string>
#include <unordered_map>
#include <utility>

#include "client-gba/format/art.h"
#include "sim/level.h"
#include "tools/base/error.h"

namespace framelock::art {
namespace {

using gba::LevelArt;

// The console's colour for each pixel of a tile.
using Colours = std::u16string;
constexpr char16_t transparent = 1 << 15;

// These are the flip bits of a cell.
constexpr int flipped_x = 1 << 10;
constexpr int flipped_y = 1 << 11;

// Only this many layers are tried as the first of the front plane, so that a refusal is quick.
constexpr std::size_t max_splits_tried = 8;

Colours flipped(const Colours& colours, int flips) {
  const std::size_t mask = ((flips & flipped_x) != 0 ? 7 : 0) | ((flips & flipped_y) != 0 ? 56 : 0);
  Colours result = colours;
  for (std::size_t i = 0; i < colours.size(); ++i) result[i] = colours[i ^ mask];
  return result;
}

// The level's distinct tiles, and which is where.
class TileMap {
 public:
  struct TilePixels {
    Colours colours;
    int x = 0, y = 0;  // the level's pixel where it is first used
  };

  // The layers before `split` go on a plane of their own, behind.
  TileMap(const Scenery& scenery, std::span<const Image> sheets, std::size_t split)
      : behind_(Pixel::of(scenery.background.value_or(middle_of_sky))) {
    cell_for(Colours(64, transparent), 0, 0);
    const std::span layers(scenery.layers);
    for (const auto plane : {layers.subspan(split), layers.first(split)}) {
      if (plane.empty()) continue;
      int top = 0;
      paint(scenery, plane, sheets,
            [&](const Image& band) { add_row(band, std::exchange(top, top + band.height)); });
      ++plane_count;
    }
  }

  bool fits() const { return tiles.size() <= LevelArt::max_tiles; }

  std::vector<TilePixels> tiles;
  std::vector<std::uint16_t> cells;
  std::uint16_t plane_count = 0;

 private:
  static constexpr std::uint32_t middle_of_sky = 0x80B8E8;
  static constexpr int faintest_alpha = 64;

  void add_row(const Image& band, int top) {
    Colours colours(64, transparent);
    for (int left = 0; left < band.width; left += 8) {
      for (int i = 0; i < 64; ++i) {
        const Pixel pixel = band.at(left + i % 8, i / 8);
        colours[i] = pixel.alpha < faintest_alpha ? transparent : over(pixel, behind_).on_console();
      }
      cells.push_back(cell_for(colours, left, top));
    }
  }

  std::uint16_t cell_for(const Colours& colours, int x, int y) {
    if (const auto found = cell_of_.find(colours); found != cell_of_.end()) return found->second;
    for (const int flips : {flipped_x, flipped_y, flipped_x | flipped_y}) {
      const auto found = cell_of_.find(flipped(colours, flips));
      if (found != cell_of_.end()) return static_cast<std::uint16_t>(found->second | flips);
    }
    const auto cell = static_cast<std::uint16_t>(LevelArt::first_tile + tiles.size());
    tiles.push_back({colours, x, y});
    return cell_of_[colours] = cell;
  }

  Pixel behind_;  // what a half-clear pixel is mixed with
  std::unordered_map<Colours, std::uint16_t> cell_of_;
};

// One plane is cheapest to draw, but each way that a tile covers another is then a new tile.
TileMap fitting_tile_map(const Scenery& scenery, std::span<const Image> sheets) {
  TileMap best(scenery, sheets, 0);
  const std::size_t splits = std::min(scenery.layers.size(), max_splits_tried);
  for (std::size_t split = 1; split < splits && !best.fits(); ++split) {
    TileMap other(scenery, sheets, split);
    if (other.tiles.size() < best.tiles.size()) best = std::move(other);
  }
  if (best.fits()) return best;
  const TileMap::TilePixels& tile = best.tiles[LevelArt::max_tiles];
  throw InputError(fmt::format(
      "the visible layers need {} different tiles of 8x8 pixels, and the GBA has room for {}; the "
      "first too many is at pixel ({}, {}). Hide a layer, or use fewer tiles",
      best.tiles.size() - 1, LevelArt::max_tiles - 1, tile.x, tile.y));
}

// Returns the tiles as palette indices, and fills the palette.
Bytes index_tiles(const TileMap& map, LevelArt& art) {
  std::unordered_map<char16_t, std::size_t> index_of;
  std::string first_too_many;
  Bytes bytes;
  for (const TileMap::TilePixels& tile : map.tiles) {
    for (int i = 0; i < 64; ++i) {
      if (tile.colours[i] == transparent) {
        bytes.push_back(0);
        continue;
      }
      const std::size_t index =
          index_of.try_emplace(tile.colours[i], index_of.size()).first->second;
      bytes.push_back(static_cast<std::uint8_t>(LevelArt::first_colour + index));
      if (index < art.colours.size()) {
        art.colours[index] = tile.colours[i];
      } else if (first_too_many.empty()) {
        first_too_many = fmt::format("({}, {})", tile.x + i % 8, tile.y + i / 8);
      }
    }
  }
  if (first_too_many.empty()) return bytes;
  throw InputError(fmt::format(
      "the visible layers have {} colours, and the GBA has room for {}; the first too many is at "
      "pixel {}. Reduce the tilesets' palettes, or make half-clear layers opaque",
      index_of.size(), LevelArt::max_colours, first_too_many));
}

}  // namespace

Bytes make_level_art(const Scenery& scenery, std::span<const Image> sheets) {
  if (scenery.layers.empty()) {
    throw InputError("no visible layer has tiles to draw; show one, or drop --tiles");
  }
  check_paintable(scenery, sheets);
  const TileMap map = fitting_tile_map(scenery, sheets);
  LevelArt art{.columns = static_cast<std::uint16_t>(scenery.width / sim::tile_size),
               .rows = static_cast<std::uint16_t>(scenery.height / sim::tile_size),
               .tile_count = static_cast<std::uint16_t>(map.tiles.size()),
               .plane_count = map.plane_count,
               .has_backdrop = scenery.background.has_value(),
               .backdrop = Pixel::of(scenery.background.value_or(0)).on_console()};
  const Bytes tiles = index_tiles(map, art);
  Bytes bytes(sim::bytes_of(art).begin(), sim::bytes_of(art).end());
  bytes.insert(bytes.end(), tiles.begin(), tiles.end());
  for (const std::uint16_t cell : map.cells) {
    bytes.push_back(static_cast<std::uint8_t>(cell));
    bytes.push_back(static_cast<std::uint8_t>(cell >> 8));
  }
  return bytes;
}

}  // namespace framelock::art
