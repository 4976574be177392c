// .tmj maps and .tsj tilesets. The parser keeps no positions, so only syntax errors have a line.

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "tools/formats/error.h"
#include "tools/formats/tiled/map.h"

namespace framelock::formats::tiled {
namespace {

using Json = nlohmann::json;

const Json::array_t& list(const Json& object, const char* name) {
  static const Json::array_t none;
  return object.contains(name) ? object.at(name).get_ref<const Json::array_t&>() : none;
}

double number(const Json& object, const char* name) { return object.value(name, 0.0); }

std::int64_t integer(const Json& object, const char* name) {
  return to_integer(number(object, name), name);
}

std::string text(const Json& object, const char* name) { return object.value(name, std::string()); }

// Tiled 1.9 wrote `class` where the versions before and after write `type`.
std::string type_of(const Json& object) {
  std::string type = text(object, "type");
  return type.empty() ? text(object, "class") : type;
}

bool is_switched_on(const Json& value) {
  return value.is_string() ? is_true(value.get<std::string>())
                           : value.is_primitive() && is_true(value.dump());
}

Marks marks_of(const Json& tileset) {
  Marks marks;
  for (const Json& tile : list(tileset, "tiles")) {
    sim::Tile found = mark_named(type_of(tile));
    for (const Json& property : list(tile, "properties")) {
      if (is_switched_on(property.at("value"))) found = found | mark_named(text(property, "name"));
    }
    marks[integer(tile, "id")] = found;
  }
  return marks;
}

Chunk chunk_of(const Json& layer, const Json& frame, Offset offset) {
  Chunk chunk{
      .layer = text(layer, "name"),
      .offset = offset,
      .x = integer(frame, "x"),
      .y = integer(frame, "y"),
      .width = integer(frame, "width"),
      .height = integer(frame, "height"),
      .compression = text(layer, "compression"),
  };
  if (frame.at("data").is_string()) {
    chunk.encoding = "base64";
    chunk.text = text(frame, "data");
  } else {
    for (const Json& gid : list(frame, "data")) chunk.gids.push_back(to_gid(gid.get<double>()));
  }
  return chunk;
}

Object object_of(const Json& object, Offset offset) {
  std::vector<Offset> points;
  for (const Json& point : list(object, object.contains("polyline") ? "polyline" : "polygon")) {
    points.push_back({number(point, "x"), number(point, "y")});
  }
  return {
      .name = text(object, "name"),
      .type = type_of(object),
      .position = {offset.x + number(object, "x"), offset.y + number(object, "y")},
      .width = number(object, "width"),
      .height = number(object, "height"),
      .is_tile = object.contains("gid"),
      .points = std::move(points),
  };
}

void add_layers(Map& map, const Json& parent, Offset inherited, int depth) {
  if (depth > max_group_depth) throw InputError("groups are nested too deeply");
  for (const Json& layer : list(parent, "layers")) {
    const Offset offset{inherited.x + number(layer, "offsetx"),
                        inherited.y + number(layer, "offsety")};
    add_layers(map, layer, offset, depth + 1);
    if (layer.contains("data")) map.chunks.push_back(chunk_of(layer, layer, offset));
    for (const Json& chunk : list(layer, "chunks"))
      map.chunks.push_back(chunk_of(layer, chunk, offset));
    for (const Json& object : list(layer, "objects"))
      map.objects.push_back(object_of(object, offset));
  }
}

Map map_of(const Json& root) {
  if (!root.contains("layers")) throw InputError("this is not a Tiled map: it has no layers");
  Map map{
      .orientation = root.value("orientation", "orthogonal"),
      .infinite = root.value("infinite", false),
      .width = integer(root, "width"),
      .height = integer(root, "height"),
      .tile_width = integer(root, "tilewidth"),
      .tile_height = integer(root, "tileheight"),
  };
  for (const Json& tileset : list(root, "tilesets")) {
    map.tilesets.push_back(
        {integer(tileset, "firstgid"), text(tileset, "source"), marks_of(tileset)});
  }
  add_layers(map, root, {}, 0);
  return map;
}

// Drops the library's "[json.exception...]" tag.
std::string_view reason(const Json::exception& error) {
  const std::string_view what = error.what();
  return what.substr(what.find("] ") + 2, 200);
}

template <class Reader>
auto read(std::string_view bytes, const std::filesystem::path& path, Reader reader) {
  try {
    return at_line(path, 1, [&] { return reader(Json::parse(bytes)); });
  } catch (const Json::parse_error& error) {
    const auto line = 1 + std::ranges::count(bytes.substr(0, error.byte - 1), '\n');
    throw InputError(path, static_cast<std::size_t>(line),
                     fmt::format("broken JSON: {}", reason(error)));
  } catch (const Json::exception& error) {
    throw InputError(path, 1,
                     fmt::format("this is not as Tiled 1.2 or later writes it: {}", reason(error)));
  }
}

}  // namespace

Map parse_json_map(std::string_view bytes, const std::filesystem::path& path) {
  return read(bytes, path, map_of);
}

Marks parse_json_tileset(std::string_view bytes, const std::filesystem::path& path) {
  return read(bytes, path, marks_of);
}

}  // namespace framelock::formats::tiled
