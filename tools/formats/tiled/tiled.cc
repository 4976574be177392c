// From a Tiled map to a level of 8 px tiles.

#include "tools/formats/tiled/tiled.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "tools/formats/error.h"
#include "tools/formats/file.h"
#include "tools/formats/text.h"
#include "tools/formats/tiled/map.h"

namespace framelock::formats::tiled {
namespace fs = std::filesystem;
namespace {

using sim::Tile;
using sim::tile_size;

constexpr std::size_t max_file_bytes = 64 << 20;
constexpr std::int64_t max_tiles_in_all_layers = std::int64_t{64} * sim::max_level_tiles;
constexpr std::size_t max_tilesets = 256;

bool is_json(const fs::path& path) {
  return has_ending(path, ".json") || has_ending(path, ".tmj") || has_ending(path, ".tsj");
}

// In the level's tiles. It stops short of `right` and `bottom`.
struct Area {
  std::int64_t left = 0, top = 0, right = 0, bottom = 0;

  void include(const Area& other) {
    *this = {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
             std::max(bottom, other.bottom)};
  }
};

// Where marks meet, in one tile or across layers, the first of these wins.
Tile strongest(Tile marks) {
  for (const Tile tile : {Tile::solid, Tile::hazard, Tile::goal, Tile::one_way, Tile::pen}) {
    if (any_of(marks, tile)) return tile;
  }
  return Tile::empty;
}

class Converter {
 public:
  Converter(Map map, const fs::path& path, const TilesetSource& tilesets)
      : map_(std::move(map)), path_(path) {
    at_line(path_, map_.line, [&] { check_grid(); });
    check_chunk_sizes();
    load_tilesets(tilesets);
  }

  LevelFile level() const {
    Starts starts = find_starts();
    const Area area = extent(starts);
    LevelFile level{path_, static_cast<std::int32_t>(area.right - area.left),
                    static_cast<std::int32_t>(area.bottom - area.top)};
    level.cells.resize(static_cast<std::size_t>(level.width) * level.height);
    for_each_marked_tile([&](const Area& tile, Tile marks) {
      for (auto row = tile.top; row < tile.bottom; ++row) {
        for (auto column = tile.left; column < tile.right; ++column) {
          auto& cell = level.cells[(row - area.top) * level.width + column - area.left];
          cell = static_cast<std::uint8_t>(strongest(static_cast<Tile>(cell) | marks));
        }
      }
    });
    for (auto& start : starts) {
      if (!start) continue;
      start->x -= static_cast<double>(area.left * tile_size);
      start->y -= static_cast<double>(area.top * tile_size);
    }
    level.starts = starts;
    level.objects = other_objects(area);
    for (const Tileset& tileset : map_.tilesets) {
      if (!tileset.source.empty()) level.tilesets.push_back(resolve(path_, tileset.source));
    }
    return level;
  }

 private:
  std::int64_t across() const { return map_.tile_width / tile_size; }
  std::int64_t down() const { return map_.tile_height / tile_size; }

  void check_grid() const {
    if (map_.orientation != "orthogonal") {
      throw InputError(fmt::format("the map is {}; only orthogonal maps can be played",
                                   quote(map_.orientation)));
    }
    if (across() < 1 || down() < 1 || map_.tile_width % tile_size != 0 ||
        map_.tile_height % tile_size != 0) {
      throw InputError(fmt::format("tiles are {} by {} px; each side must be a multiple of {}",
                                   map_.tile_width, map_.tile_height, tile_size));
    }
    // An infinite map's stated size means little, and may be 0.
    const std::int64_t least = map_.infinite ? 1 : 0;
    check_level_size(std::max(map_.width, least) * across(), std::max(map_.height, least) * down());
    if (map_.tilesets.size() > max_tilesets) {
      throw InputError(fmt::format("the map has more than {} tilesets", max_tilesets));
    }
  }

  void check_chunk_sizes() const {
    std::int64_t total = 0;
    for (const Chunk& chunk : map_.chunks) {
      at_line(path_, chunk.line, [&] {
        check_level_size(chunk.width * across(), chunk.height * down());
        total += chunk.width * across() * chunk.height * down();
        if (total > max_tiles_in_all_layers) {
          throw InputError(
              fmt::format("the layers hold more than {} tiles together", max_tiles_in_all_layers));
        }
      });
    }
  }

  void load_tilesets(const TilesetSource& source) {
    for (Tileset& tileset : map_.tilesets) {
      if (tileset.source.empty()) continue;
      const fs::path path = resolve(path_, tileset.source);
      std::string bytes;
      try {
        bytes = source(path);
      } catch (const InputError& error) {
        throw InputError(path_, tileset.line, fmt::format("tileset {}", error.what()));
      }
      tileset.marks =
          is_json(path) ? parse_json_tileset(bytes, path) : parse_xml_tileset(bytes, path);
    }
    std::ranges::sort(map_.tilesets, {}, &Tileset::first_gid);
  }

  Tile marks_of(std::uint32_t id) const {
    const auto after = std::ranges::upper_bound(map_.tilesets, id, {}, &Tileset::first_gid);
    if (after == map_.tilesets.begin())
      throw InputError(fmt::format("tile {} is in no tileset", id));
    const Tileset& tileset = *std::prev(after);
    const auto found = tileset.marks.find(id - tileset.first_gid);
    return found == tileset.marks.end() ? Tile::empty : found->second;
  }

  // Calls `visit(area, marks)` for each, and returns whether the map has any tile at all.
  bool for_each_marked_tile(const auto& visit) const {
    constexpr std::uint32_t without_flips = 0x0FFF'FFFF;
    bool has_tiles = false;
    for (const Chunk& chunk : map_.chunks) {
      try {
        for (std::int64_t i = 0; const std::uint32_t gid : decode(chunk)) {
          const std::int64_t index = i++;
          if ((gid & without_flips) == 0) continue;
          has_tiles = true;
          const Tile marks = marks_of(gid & without_flips);
          if (marks != Tile::empty) visit(area_of(chunk, index), marks);
        }
      } catch (const InputError& error) {
        throw InputError(path_, chunk.line,
                         fmt::format("layer {}: {}", quote(chunk.layer), error.what()));
      }
    }
    return has_tiles;
  }

  Area area_of(const Chunk& chunk, std::int64_t index) const {
    const auto whole_tiles = [](double pixels) {
      if (std::fmod(pixels, tile_size) != 0) {
        throw InputError(
            fmt::format("its offset of {} px is not a multiple of {}", pixels, tile_size));
      }
      return to_integer(pixels, "its offset") / tile_size;
    };
    const std::int64_t left =
        (chunk.x + index % chunk.width) * across() + whole_tiles(chunk.offset.x);
    const std::int64_t top = (chunk.y + index / chunk.width) * down() + whole_tiles(chunk.offset.y);
    return {left, top, left + across(), top + down()};
  }

  // The map's stated size, grown to hold whatever lies outside it.
  Area extent(const Starts& starts) const {
    Area area{0, 0, map_.width * across(), map_.height * down()};
    bool has_marks = false;
    const bool has_tiles = for_each_marked_tile([&](const Area& tile, Tile) {
      area.include(tile);
      has_marks = true;
    });
    if (has_tiles && !has_marks) {
      throw InputError(path_, map_.line,
                       "no tile of the map is marked; in the tileset, give tiles "
                       "the class solid, one-way, hazard, goal or pen");
    }
    for (const auto& start : starts) {
      if (!start || !map_.infinite) continue;
      const auto column = static_cast<std::int64_t>(std::floor(start->x / tile_size));
      const auto row = static_cast<std::int64_t>(std::ceil(start->y / tile_size)) - 1;
      area.include({column, row, column + 1, row + 1});
    }
    at_line(path_, map_.line,
            [&] { check_level_size(area.right - area.left, area.bottom - area.top); });
    return area;
  }

  std::vector<LevelObject> other_objects(const Area& area) const {
    std::vector<LevelObject> objects;
    for (const Object& object : map_.objects) {
      if (start_number(object) >= 0) continue;
      const double x = object.position.x - static_cast<double>(area.left * tile_size);
      const double y = object.position.y - static_cast<double>(area.top * tile_size);
      objects.push_back({object.type.empty() ? object.name : object.type,
                         {x, object.is_tile ? y - object.height : y},
                         object.width,
                         object.height});
      for (const Offset point : object.points)
        objects.back().path.push_back({x + point.x, y + point.y});
    }
    return objects;
  }

  Starts find_starts() const {
    Starts starts;
    // Numbered starts take their seats first, and the others fill what is left in order.
    for (const bool numbered : {true, false}) {
      for (const Object& object : map_.objects) {
        const int number = start_number(object);
        if (number < 0 || (number > 0) != numbered) continue;
        const auto seat = numbered ? starts.begin() + number - 1
                                   : std::ranges::find_if(starts, [](const auto& s) { return !s; });
        at_line(path_, object.line, [&] {
          if (seat == starts.end()) throw InputError("the map has more than 4 starts");
          if (*seat) throw InputError(fmt::format("the map has two starts for player {}", number));
          *seat =
              Start::checked(object.position.x + object.width / 2,
                             object.position.y + (object.is_tile ? 0 : object.height), object.line);
        });
      }
    }
    if (!starts[0]) {
      throw InputError(
          path_, map_.line,
          "the map has no start; add a point named PLAYER, or of the class Player Start");
    }
    return starts;
  }

  Map map_;
  const fs::path& path_;
};

}  // namespace

bool is_map(const fs::path& path) { return has_ending(path, ".tmx") || is_json(path); }

LevelFile parse_map(std::string_view bytes, const fs::path& path, const TilesetSource& tilesets) {
  return Converter(is_json(path) ? parse_json_map(bytes, path) : parse_xml_map(bytes, path), path,
                   tilesets)
      .level();
}

LevelFile load_map(const fs::path& path) {
  const auto read = [](const fs::path& file) { return read_file(file, max_file_bytes); };
  return parse_map(read(path), path, read);
}

}  // namespace framelock::formats::tiled
