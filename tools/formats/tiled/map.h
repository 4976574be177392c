#pragma once

// What matters here of a Tiled map, the same whether it was XML or JSON.

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "sim/level.h"

namespace framelock::formats::tiled {

inline constexpr int max_group_depth = 64;

struct Offset {
  double x = 0;  // pixels
  double y = 0;
};

// By tile id. A tile may have several marks.
using Marks = std::map<std::int64_t, sim::Tile>;

struct Tileset {
  std::int64_t first_gid = 0;
  std::string source;  // empty if embedded
  Marks marks;
  std::size_t line = 1;
};

// A rectangle of a tile layer, still encoded, so that its size can be checked first.
struct Chunk {
  std::string layer;
  Offset offset;
  std::int64_t x = 0;  // in the map's tiles
  std::int64_t y = 0;
  std::int64_t width = 0;
  std::int64_t height = 0;
  std::string encoding;  // "csv", "base64", or empty if `gids` is filled
  std::string compression;
  std::string text;
  std::vector<std::uint32_t> gids;
  std::size_t line = 1;
};

struct Object {
  std::string name;
  std::string type;
  Offset position;
  double width = 0;
  double height = 0;
  bool is_tile = false;             // which hangs from its bottom left corner, not its top left
  std::vector<Offset> points = {};  // of a polyline or a polygon, from `position`
  std::size_t line = 1;
};

struct Map {
  std::string orientation;
  bool infinite = false;
  std::int64_t width = 0;  // in its own tiles
  std::int64_t height = 0;
  std::int64_t tile_width = 0;  // pixels
  std::int64_t tile_height = 0;
  std::vector<Tileset> tilesets;
  std::vector<Chunk> chunks;
  std::vector<Object> objects;
  std::size_t line = 1;
};

Map parse_xml_map(std::string_view bytes, const std::filesystem::path& path);
Map parse_json_map(std::string_view bytes, const std::filesystem::path& path);
Marks parse_xml_tileset(std::string_view bytes, const std::filesystem::path& path);
Marks parse_json_tileset(std::string_view bytes, const std::filesystem::path& path);

// The tile that a class, or a property that is true, stands for. Empty if it is no mark.
sim::Tile mark_named(std::string_view name);

// Whether a property's value, as text, switches it on.
bool is_true(std::string_view value);

// 1 to 4 for a numbered start, 0 for one with no number, and -1 for any other object.
int start_number(const Object& object);

// These throw unless `value` is whole and small enough to compute with.
std::int64_t to_integer(double value, std::string_view what);
std::uint32_t to_gid(double value);

// Exactly width * height of them.
std::vector<std::uint32_t> decode(const Chunk& chunk);

}  // namespace framelock::formats::tiled
