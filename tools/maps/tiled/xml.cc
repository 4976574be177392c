// .tmx maps, .tsx tilesets and .tx templates.

#include <fmt/core.h>

#include <algorithm>
#include <pugixml.hpp>

#include "tools/base/error.h"
#include "tools/base/file.h"
#include "tools/base/text.h"
#include "tools/maps/tiled/document.h"

namespace framelock::maps::tiled {
namespace {

using Node = pugi::xml_node;

class XmlFile {
 public:
  XmlFile(std::string_view bytes, const std::filesystem::path& path, CustomTypes& types,
          const char* root_name)
      : path_(path), types_(types) {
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

  Document map() const {
    const Point tile_size = integers(root_, "tilewidth", "tileheight");
    Document document{{.path = path_,
                       .line = line_of(root_),
                       .size = integers(root_, "width", "height") * tile_size,
                       .tile_size = tile_size,
                       .is_infinite = root_.attribute("infinite").as_bool(),
                       .background = parse_colour(root_.attribute("backgroundcolor").value())},
                      root_.attribute("orientation").as_string("orthogonal")};
    for (const Node each : root_.children("tileset")) document.tilesets.push_back(tileset_of(each));
    add_layers(document, root_, {}, 0);
    return document;
  }

  TilesetEntry tileset() const { return tileset_of(root_); }

  Template object_template() const {
    return {object_of(root_.child("object")), tileset_of(root_.child("tileset"))};
  }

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

  Point integers(Node node, const char* x, const char* y) const {
    return {static_cast<double>(integer(node, x)), static_cast<double>(integer(node, y))};
  }

  std::optional<double> number_if_given(Node node, const char* name) const {
    return node.attribute(name).empty() ? std::nullopt : std::optional(number(node, name));
  }

  // Reads a value that a level can do without, so a bad value is not an error.
  static double hint(Node node, const char* name, double otherwise = 0) {
    return parse_number(trim(node.attribute(name).value())).value_or(otherwise);
  }

  // `parent` is a <properties> element or a list.
  std::vector<RawProperty> values_in(Node parent, const char* kind, int depth = 0) const {
    if (depth > max_property_depth) {
      throw InputError(path_, line_of(parent), "properties are nested too deeply");
    }
    std::vector<RawProperty> values;
    for (const Node node : parent.children(kind)) {
      const std::string type = node.attribute("type").as_string("string");
      // A value of several lines is in the element's text, and not in an attribute.
      values.push_back(
          {node.attribute("name").value(), type, node.attribute("propertytype").value(),
           node.attribute("value").as_string(node.text().get()),
           type == "list" ? values_in(node, "item", depth + 1)
                          : values_in(node.child("properties"), "property", depth + 1)});
    }
    return values;
  }

  Labels labels_of(Node node) const {
    Labels labels{node.attribute("name").value()};
    // Tiled 1.9 wrote `class` where the versions before and after write `type`.
    for (const char* attribute : {"class", "type"}) {
      if (const std::string name = node.attribute(attribute).value(); !name.empty()) {
        labels.classes = {name};
      }
    }
    const std::vector<RawProperty> values = values_in(node.child("properties"), "property");
    if (values.empty()) return labels;
    labels.properties = at_line(path_, line_of(node), [&] { return types_.flatten(values); });
    return labels;
  }

  std::filesystem::path image_of(Node owner) const {
    const std::string_view source = owner.child("image").attribute("source").value();
    return source.empty() ? "" : resolve_path(path_, source);
  }

  TilesetEntry tileset_of(Node node) const {
    const Node image = node.child("image");
    TilesetEntry entry{
        .tileset = {.name = node.attribute("name").value(),
                    .first_id = integer(node, "firstgid"),
                    .tile_size = {hint(node, "tilewidth"), hint(node, "tileheight")},
                    .image = image_of(node),
                    .columns = node.attribute("columns").as_int(),
                    .margin = hint(node, "margin"),
                    .spacing = hint(node, "spacing"),
                    .offset = {hint(node.child("tileoffset"), "x"),
                               hint(node.child("tileoffset"), "y")},
                    .fits_grid =
                        std::string_view(node.attribute("tilerendersize").value()) == "grid",
                    .transparent = parse_colour(image.attribute("trans").value())},
        .source = node.attribute("source").value(),
        .object_alignment = node.attribute("objectalignment").value(),
        .image_width = hint(image, "width"),
        .line = line_of(node)};
    for (const Node tile : node.children("tile")) {
      const std::int64_t id = integer(tile, "id");
      entry.tileset.tiles[id] = {
          .labels = labels_of(tile),
          .image = image_of(tile),
          .source = {{hint(tile, "x"), hint(tile, "y")},
                     {hint(tile, "width", hint(tile.child("image"), "width")),
                      hint(tile, "height", hint(tile.child("image"), "height"))}}};
      for (const Node shape : tile.child("objectgroup").children("object")) {
        entry.shapes[id].push_back(object_of(shape));
      }
    }
    return entry;
  }

  void add_layers(Document& document, Node parent, std::optional<std::size_t> group,
                  int depth) const {
    if (depth > max_group_depth) {
      throw InputError(path_, line_of(parent), "groups are nested too deeply");
    }
    for (const Node node : parent.children()) {
      const std::string_view kind = node.name();
      if (kind != "group" && kind != "layer" && kind != "objectgroup") continue;
      const std::size_t index =
          document.add_layer({.labels = labels_of(node),
                              .group = group,
                              .offset = {number(node, "offsetx"), number(node, "offsety")},
                              .is_visible = node.attribute("visible").as_bool(true),
                              .opacity = hint(node, "opacity", 1),
                              .tint = Tint::parse(node.attribute("tintcolor").value()),
                              .line = line_of(node)});
      if (kind == "group") add_layers(document, node, index, depth + 1);
      if (kind == "layer") add_patches(document.map.layers[index], node, document.map.is_infinite);
      for (const Node object : node.children("object")) {
        document.objects.emplace_back(object_of(object)).layer = index;
      }
    }
  }

  void add_patches(Layer& layer, Node node, bool is_infinite) const {
    const Node data = node.child("data");
    const auto add = [&](Node frame, Node content) {
      Chunk chunk{integer(frame, "width"), integer(frame, "height"),
                  data.attribute("encoding").value(), data.attribute("compression").value(),
                  content.text().get()};
      at_line(path_, line_of(frame), [&] {
        for (const Node tile : content.children("tile")) {
          chunk.gids.push_back(to_gid(number(tile, "gid")));
        }
      });
      layer.patches.push_back(
          patch_of(std::move(chunk), integer(frame, "x"), integer(frame, "y"), line_of(frame)));
    };
    for (const Node chunk : data.children("chunk")) add(chunk, chunk);
    if (!data.child("chunk") && (!is_infinite || data.text() || data.child("tile")))
      add(node, data);
  }

  ObjectEntry object_of(Node node) const {
    ObjectEntry object{.labels = labels_of(node),
                       .id = node.attribute("id").value(),
                       .template_file = node.attribute("template").value(),
                       .position = {number(node, "x"), number(node, "y")},
                       .width = number_if_given(node, "width"),
                       .height = number_if_given(node, "height"),
                       .line = line_of(node)};
    object.set_rotation(node.attribute("rotation").value());
    if (node.attribute("opacity")) object.opacity = hint(node, "opacity", 1);
    if (!node.attribute("visible").as_bool(true)) object.opacity = 0;
    if (const auto gid = node.attribute("gid")) object.set_gid(gid.value());
    for (const auto& [name, outline] : outline_names) {
      if (const Node child = node.child(name)) {
        object.outline = outline;
        std::string_view points = trim(child.attribute("points").value());
        while (!points.empty()) object.add_point(take_word(points));
      }
    }
    return object;
  }

  const std::filesystem::path& path_;
  CustomTypes& types_;
  std::vector<std::int32_t> line_ends_;
  pugi::xml_document xml_;
  Node root_;
};

}  // namespace

constexpr Syntax xml_syntax{
    [](auto bytes, auto& path, auto& types) { return XmlFile(bytes, path, types, "map").map(); },
    [](auto bytes, auto& path, auto& types) {
      return XmlFile(bytes, path, types, "tileset").tileset();
    },
    [](auto bytes, auto& path, auto& types) {
      return XmlFile(bytes, path, types, "template").object_template();
    }};

}  // namespace framelock::maps::tiled
