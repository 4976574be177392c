// .tmj maps, .tsj tilesets, .tj templates and projects.

#include "tools/maps/json.h"

#include "tools/base/file.h"
#include "tools/base/text.h"
#include "tools/maps/tiled/document.h"

namespace framelock::maps::tiled {
using namespace maps::json;
namespace {

// These read values that a level can do without, so a bad value is not an error.

double hint(const Json& object, const char* name, double otherwise = 0) {
  const Json& value = member(object, name);
  return value.is_number() ? value.get<double>() : otherwise;
}

std::string word(const Json& object, const char* name) { return spelled(member(object, name)); }

RawProperty typed_value(const Json& property, int depth);

// A class's members have no types beside them, and a list's items mostly have.
RawProperty bare_value(std::string name, const Json& json, int depth) {
  if (depth > max_property_depth) throw InputError("properties are nested too deeply");
  RawProperty value{std::move(name),
                    json.is_object()  ? "class"
                    : json.is_array() ? "list"
                                      : "",
                    "", spelled(json)};
  if (!json.is_structured()) return value;
  for (const auto& item : json.items()) {
    const Json& part = item.value();
    const bool is_typed = json.is_array() && part.contains("type") && part.contains("value");
    value.parts.push_back(is_typed ? typed_value(part, depth + 1)
                                   : bare_value(item.key(), part, depth + 1));
  }
  return value;
}

RawProperty typed_value(const Json& property, int depth) {
  RawProperty value = bare_value(word(property, "name"), member(property, "value"), depth);
  if (value.type.empty())
    value.type = property.contains("type") ? word(property, "type") : "string";
  // A project spells it with a capital.
  value.custom_type =
      word(property, property.contains("propertyType") ? "propertyType" : "propertytype");
  return value;
}

// Before Tiled 1.2, properties were the members of one object.
std::vector<RawProperty> values_in(const Json& properties) {
  std::vector<RawProperty> values;
  for (const auto& item : properties.items()) {
    values.push_back(properties.is_object() ? bare_value(item.key(), item.value(), 0)
                                            : typed_value(item.value(), 0));
  }
  return values;
}

// Tiled 1.9 wrote `class` where the versions before and after write `type`, except on a layer.
Labels labels_of(const Json& object, CustomTypes& types, const char* class_key = "type") {
  Labels labels{word(object, "name"), {}, types.flatten(values_in(member(object, "properties")))};
  for (const char* key : {"class", class_key}) {
    if (const std::string name = word(object, key); !name.empty()) labels.classes = {name};
  }
  return labels;
}

ObjectEntry object_of(const Json& source, CustomTypes& types) {
  const auto length = [&](const char* name) {
    return source.contains(name) ? std::optional(number(source, name)) : std::nullopt;
  };
  ObjectEntry object{.labels = labels_of(source, types),
                     .id = word(source, "id"),
                     .template_file = word(source, "template"),
                     .position = {number(source, "x"), number(source, "y")},
                     .width = length("width"),
                     .height = length("height")};
  object.set_rotation(word(source, "rotation"));
  if (source.contains("opacity")) object.opacity = hint(source, "opacity", 1);
  if (member(source, "visible") == false) object.opacity = 0;
  if (source.contains("gid")) object.set_gid(word(source, "gid"));
  for (const auto& [name, outline] : outline_names) {
    const Json& value = member(source, name);
    if (value.is_null() || value == false) continue;
    object.outline = outline;
    if (!value.is_array()) continue;
    for (const Json& point : value)
      object.points.push_back({number(point, "x"), number(point, "y")});
  }
  return object;
}

std::filesystem::path image_of(const Json& owner, const std::filesystem::path& path) {
  const std::string source = word(owner, "image");
  return source.empty() ? "" : resolve_path(path, source);
}

void add_tile(TilesetEntry& entry, std::int64_t id, const Json& tile,
              const std::filesystem::path& path, CustomTypes& types) {
  entry.tileset.tiles[id] = {.labels = labels_of(tile, types),
                             .image = image_of(tile, path),
                             .source = {{hint(tile, "x"), hint(tile, "y")},
                                        {hint(tile, "width", hint(tile, "imagewidth")),
                                         hint(tile, "height", hint(tile, "imageheight"))}}};
  for (const Json& shape : list(member(tile, "objectgroup"), "objects")) {
    entry.shapes[id].push_back(object_of(shape, types));
  }
}

TilesetEntry tileset_of(const Json& source, const std::filesystem::path& path, CustomTypes& types) {
  const Json& offset = member(source, "tileoffset");
  TilesetEntry entry{
      .tileset = {.name = word(source, "name"),
                  .first_id = integer(source, "firstgid"),
                  .tile_size = {hint(source, "tilewidth"), hint(source, "tileheight")},
                  .image = image_of(source, path),
                  .columns = parse_integer(word(source, "columns")).value_or(0),
                  .margin = hint(source, "margin"),
                  .spacing = hint(source, "spacing"),
                  .offset = {hint(offset, "x"), hint(offset, "y")},
                  .fits_grid = word(source, "tilerendersize") == "grid",
                  .transparent = parse_colour(word(source, "transparentcolor"))},
      .source = text(source, "source"),
      .object_alignment = word(source, "objectalignment"),
      .image_width = hint(source, "imagewidth")};
  // Before Tiled 1.2 a tile's id was its key, and its properties were kept apart.
  const auto id_of = [](const std::string& key) { return parse_integer(key).value_or(-1); };
  const Json& tiles = member(source, "tiles");
  for (const auto& item : tiles.items()) {
    add_tile(entry, tiles.is_object() ? id_of(item.key()) : integer(item.value(), "id"),
             item.value(), path, types);
  }
  for (const auto& item : member(source, "tileproperties").items()) {
    entry.tileset.tiles[id_of(item.key())].labels.properties =
        types.flatten(values_in(item.value()));
  }
  return entry;
}

Patch patch_in(const Json& layer, const Json& frame) {
  Chunk chunk{integer(frame, "width"), integer(frame, "height"), "", text(layer, "compression")};
  if (frame.at("data").is_string()) {
    chunk.encoding = "base64";
    chunk.text = text(frame, "data");
  } else {
    for (const Json& gid : list(frame, "data")) chunk.gids.push_back(to_gid(gid.get<double>()));
  }
  return patch_of(std::move(chunk), integer(frame, "x"), integer(frame, "y"), 1);
}

void add_layers(Document& document, const Json& parent, CustomTypes& types,
                std::optional<std::size_t> group, int depth) {
  if (depth > max_group_depth) throw InputError("groups are nested too deeply");
  for (const Json& source : list(parent, "layers")) {
    Layer layer{.labels = labels_of(source, types, "class"),
                .group = group,
                .offset = {number(source, "offsetx"), number(source, "offsety")},
                .is_visible = member(source, "visible") != false,
                .opacity = hint(source, "opacity", 1),
                .tint = Tint::parse(word(source, "tintcolor"))};
    if (source.contains("data")) layer.patches.push_back(patch_in(source, source));
    for (const Json& chunk : list(source, "chunks"))
      layer.patches.push_back(patch_in(source, chunk));
    const std::size_t index = document.add_layer(std::move(layer));
    add_layers(document, source, types, index, depth + 1);
    for (const Json& object : list(source, "objects")) {
      document.objects.emplace_back(object_of(object, types)).layer = index;
    }
  }
}

Document document_of(const Json& root, const std::filesystem::path& path, CustomTypes& types) {
  if (root.contains("defs")) throw InputError("this is an LDtk project; end its name in .ldtk");
  if (!root.contains("layers")) throw InputError("this is not a Tiled map: it has no layers");
  const auto integers = [&](const char* x, const char* y) {
    return Point{static_cast<double>(integer(root, x)), static_cast<double>(integer(root, y))};
  };
  const Point tile_size = integers("tilewidth", "tileheight");
  Document document{{.path = path,
                     .size = integers("width", "height") * tile_size,
                     .tile_size = tile_size,
                     .is_infinite = root.value("infinite", false),
                     .background = parse_colour(word(root, "backgroundcolor"))},
                    root.value("orientation", "orthogonal")};
  for (const Json& each : list(root, "tilesets"))
    document.tilesets.push_back(tileset_of(each, path, types));
  add_layers(document, root, types, {}, 0);
  return document;
}

Template template_of(const Json& root, const std::filesystem::path& path, CustomTypes& types) {
  return {object_of(root.at("object"), types), tileset_of(member(root, "tileset"), path, types)};
}

template <auto reader>
auto from_json(std::string_view bytes, const std::filesystem::path& path, CustomTypes& types) {
  return read(bytes, path, "Tiled", [&](const Json& root) { return reader(root, path, types); });
}

}  // namespace

constexpr Syntax json_syntax{from_json<document_of>, from_json<tileset_of>, from_json<template_of>};

CustomTypes read_project(std::string_view bytes, const std::filesystem::path& path) {
  return read(bytes, path, "Tiled", [](const Json& root) {
    CustomTypes types;
    for (const Json& type : list(root, "propertyTypes")) {
      if (word(type, "type") == "class") {
        CustomTypes::Class added{values_in(member(type, "members"))};
        for (const Json& use : list(type, "useAs")) added.uses.insert(spelled(use));
        types.classes.emplace(word(type, "name"), std::move(added));
      } else {
        CustomTypes::Enum& added = types.enums[word(type, "name")];
        for (const Json& value : list(type, "values")) added.values.push_back(spelled(value));
        added.is_number = word(type, "storageType") == "int";
        added.is_flags = member(type, "valuesAsFlags") == true;
      }
    }
    return types;
  });
}

}  // namespace framelock::maps::tiled
