// .tmx maps and .tsx tilesets.

#include <fmt/core.h>

#include <algorithm>
#include <pugixml.hpp>

#include "tools/formats/error.h"
#include "tools/formats/text.h"
#include "tools/formats/tiled/map.h"

namespace framelock::formats::tiled {
namespace {

using Node = pugi::xml_node;

class Document {
 public:
  Document(std::string_view bytes, const std::filesystem::path& path, const char* root_name)
      : path_(path) {
    for (auto at = bytes.find('\n'); at != std::string_view::npos; at = bytes.find('\n', at + 1)) {
      line_ends_.push_back(static_cast<std::int32_t>(at));
    }
    if (const auto result = xml_.load_buffer(bytes.data(), bytes.size()); !result) {
      throw InputError(path, line_at(result.offset),
                       fmt::format("broken XML: {}", result.description()));
    }
    root_ = xml_.child(root_name);
    if (!root_) throw InputError(path, 1, fmt::format("this is not a Tiled {}", root_name));
  }

  Map map() const {
    Map map{
        .orientation = root_.attribute("orientation").as_string("orthogonal"),
        .infinite = root_.attribute("infinite").as_bool(),
        .width = integer(root_, "width"),
        .height = integer(root_, "height"),
        .tile_width = integer(root_, "tilewidth"),
        .tile_height = integer(root_, "tileheight"),
        .line = line_of(root_),
    };
    for (const Node tileset : root_.children("tileset")) {
      map.tilesets.push_back({integer(tileset, "firstgid"), tileset.attribute("source").value(),
                              marks(tileset), line_of(tileset)});
    }
    add_layers(map, root_, {}, 0);
    return map;
  }

  Marks tileset() const { return marks(root_); }

 private:
  std::size_t line_at(std::ptrdiff_t offset) const {
    return 1 + static_cast<std::size_t>(std::ranges::lower_bound(line_ends_, offset) -
                                        line_ends_.begin());
  }

  std::size_t line_of(Node node) const { return line_at(node.offset_debug()); }

  // An attribute that is left out is 0.
  double number(Node node, const char* name) const {
    const std::string_view text = node.attribute(name).as_string("0");
    if (const auto value = parse_number(trim(text))) return *value;
    throw InputError(path_, line_of(node),
                     fmt::format("{} must be a number, not {}", name, quote(text)));
  }

  std::int64_t integer(Node node, const char* name) const {
    return at_line(path_, line_of(node), [&] { return to_integer(number(node, name), name); });
  }

  // Tiled 1.9 wrote `class` where the versions before and after write `type`.
  static std::string type_of(Node node) {
    return node.attribute("type").as_string(node.attribute("class").value());
  }

  Marks marks(Node tileset) const {
    Marks marks;
    for (const Node tile : tileset.children("tile")) {
      sim::Tile found = mark_named(type_of(tile));
      for (const Node property : tile.child("properties").children("property")) {
        if (is_true(property.attribute("value").value())) {
          found = found | mark_named(property.attribute("name").value());
        }
      }
      marks[integer(tile, "id")] = found;
    }
    return marks;
  }

  void add_layers(Map& map, Node parent, Offset inherited, int depth) const {
    if (depth > max_group_depth)
      throw InputError(path_, line_of(parent), "groups are nested too deeply");
    for (const Node layer : parent.children()) {
      const Offset offset{inherited.x + number(layer, "offsetx"),
                          inherited.y + number(layer, "offsety")};
      const std::string_view kind = layer.name();
      if (kind == "group") add_layers(map, layer, offset, depth + 1);
      if (kind == "layer") add_chunks(map, layer, offset);
      if (kind == "objectgroup") add_objects(map, layer, offset);
    }
  }

  void add_chunks(Map& map, Node layer, Offset offset) const {
    const Node data = layer.child("data");
    const auto add = [&](Node frame, Node content) {
      Chunk chunk{
          .layer = layer.attribute("name").value(),
          .offset = offset,
          .x = integer(frame, "x"),
          .y = integer(frame, "y"),
          .width = integer(frame, "width"),
          .height = integer(frame, "height"),
          .encoding = data.attribute("encoding").value(),
          .compression = data.attribute("compression").value(),
          .text = content.text().get(),
          .line = line_of(frame),
      };
      at_line(path_, chunk.line, [&] {
        for (const Node tile : content.children("tile"))
          chunk.gids.push_back(to_gid(number(tile, "gid")));
      });
      map.chunks.push_back(std::move(chunk));
    };
    for (const Node chunk : data.children("chunk")) add(chunk, chunk);
    if (!data.child("chunk") && (!map.infinite || data.text() || data.child("tile")))
      add(layer, data);
  }

  static std::vector<Offset> points_of(Node object) {
    const Node line = object.child("polyline");
    std::string_view text =
        (line.empty() ? object.child("polygon") : line).attribute("points").value();
    std::vector<Offset> points;
    while (!text.empty()) {
      const auto pair = split(take_word(text), ',');
      points.push_back(
          {parse_number(pair.front()).value_or(0), parse_number(pair.back()).value_or(0)});
    }
    return points;
  }

  void add_objects(Map& map, Node layer, Offset offset) const {
    for (const Node object : layer.children("object")) {
      map.objects.push_back({
          .name = object.attribute("name").value(),
          .type = type_of(object),
          .position = {offset.x + number(object, "x"), offset.y + number(object, "y")},
          .width = number(object, "width"),
          .height = number(object, "height"),
          .is_tile = !object.attribute("gid").empty(),
          .points = points_of(object),
          .line = line_of(object),
      });
    }
  }

  const std::filesystem::path& path_;
  std::vector<std::int32_t> line_ends_;
  pugi::xml_document xml_;
  Node root_;
};

}  // namespace

Map parse_xml_map(std::string_view bytes, const std::filesystem::path& path) {
  return Document(bytes, path, "map").map();
}

Marks parse_xml_tileset(std::string_view bytes, const std::filesystem::path& path) {
  return Document(bytes, path, "tileset").tileset();
}

}  // namespace framelock::formats::tiled
