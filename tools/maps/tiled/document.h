#pragma once

// What one of Tiled's files says by itself, the same whether it was XML or JSON.

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/maps/map.h"
#include "tools/maps/tiled/custom_types.h"

namespace framelock::maps::tiled {

inline constexpr int max_group_depth = 64;

enum class Outline { ellipse, capsule, polygon, polyline, text };

inline constexpr std::array<std::pair<const char*, Outline>, 5> outline_names{
    {{"ellipse", Outline::ellipse},
     {"capsule", Outline::capsule},
     {"polygon", Outline::polygon},
     {"polyline", Outline::polyline},
     {"text", Outline::text}}};

// An object as its file gives it. What it leaves out comes from its template, and then its tile.
struct ObjectEntry {
  Labels labels;
  std::string id;
  std::string template_file;
  Point position;
  std::optional<double> width;
  std::optional<double> height;
  std::optional<double> rotation = {};  // degrees clockwise, about `position`
  std::optional<double> opacity = {};   // 0 if it is hidden
  std::optional<std::uint32_t> gid = {};
  std::optional<Outline> outline = {};  // if it is neither a box nor a point
  std::vector<Point> points = {};       // from `position`
  std::string unread = {};              // why a setter could not read its text
  std::size_t layer = 0;
  std::size_t line = 1;

  void set_rotation(std::string_view text);
  void set_gid(std::string_view text);
  void add_point(std::string_view text);  // as "x,y"
};

struct TilesetEntry {
  Tileset tileset;
  std::string source;  // empty if embedded
  std::string object_alignment;
  double image_width = 0;
  std::map<std::int64_t, std::vector<ObjectEntry>> shapes = {};  // by tile
  std::size_t line = 1;
};

struct Template {
  ObjectEntry object;
  TilesetEntry tileset;  // the one that the object's gid refers to
};

struct Document {
  Map map;  // without its tilesets and objects
  std::string orientation;
  std::vector<TilesetEntry> tilesets = {};
  std::vector<ObjectEntry> objects = {};

  // Adds what the layer inherits from its group, and returns its index.
  std::size_t add_layer(Layer layer);
};

struct Syntax {
  Document (*map)(std::string_view bytes, const std::filesystem::path& path, CustomTypes& types);
  TilesetEntry (*tileset)(std::string_view bytes, const std::filesystem::path& path,
                          CustomTypes& types);
  Template (*object_template)(std::string_view bytes, const std::filesystem::path& path,
                              CustomTypes& types);
};

extern const Syntax xml_syntax;
extern const Syntax json_syntax;

CustomTypes read_project(std::string_view bytes, const std::filesystem::path& path);

// Returns the shape as Tiled draws it. `anchor` is where `position` lies in its box, from 0 to 1.
Shape shape_of(const ObjectEntry& object, Point anchor = {});

// Returns a tile object's anchor, given its tileset's `objectalignment`.
Point anchor_of(std::string_view alignment);

// A rectangle of a tile layer, still encoded.
struct Chunk {
  std::int64_t width = 0;
  std::int64_t height = 0;
  std::string encoding;  // "csv", "base64", or empty if `gids` is filled
  std::string compression;
  std::string text = {};
  std::vector<std::uint32_t> gids = {};
};

Patch patch_of(Chunk chunk, std::int64_t column, std::int64_t row, std::size_t line);

// Throws unless `value` is whole and in range.
std::uint32_t to_gid(double value);

}  // namespace framelock::maps::tiled
