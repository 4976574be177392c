// Joins a map with its project, and the tilesets and templates that it refers to.

#include "tools/maps/tiled/tiled.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "tools/base/error.h"
#include "tools/base/file.h"
#include "tools/base/text.h"
#include "tools/formats/kinds.h"
#include "tools/maps/tiled/document.h"

namespace framelock::maps::tiled {
namespace fs = std::filesystem;
namespace {

constexpr std::size_t max_tilesets = 256;
constexpr std::size_t max_templates = 4096;

const Syntax& syntax_of(const fs::path& path) {
  return formats::tiled_json_files.has(path) ? json_syntax : xml_syntax;
}

// Some engines give a slope no polygon, but its height in pixels at each side.
void shape_by_heights(Tile& tile, const Labels& labels, Point size) {
  const auto top_at = [&](std::string_view name) -> std::optional<double> {
    for (const Property& property : labels.properties) {
      const auto height = parse_number(property.value);
      if (height && equal_ignoring_case(property.name, name)) return 1 - *height / size.y;
    }
    return std::nullopt;
  };
  const auto left = top_at("LeftTop");
  const auto right = top_at("RightTop");
  if (left && right && tile.shapes.empty()) {
    tile.shapes = {{Form::polygon, {{0, *left}, {1, *right}, {1, 1}, {0, 1}}}};
  }
}

// Fills in the tile size, the columns and the shapes that the file left implicit.
void complete(TilesetEntry& entry, Point grid) {
  Tileset& tileset = entry.tileset;
  tileset.first_number = tileset.first_id;
  if (tileset.tile_size.x <= 0 || tileset.tile_size.y <= 0) tileset.tile_size = grid;
  const double fitting = (entry.image_width - tileset.margin + tileset.spacing) /
                         (tileset.tile_size.x + tileset.spacing);
  if (tileset.columns < 1 && fitting >= 1 && fitting < 1e9) {
    tileset.columns = static_cast<std::int64_t>(fitting);
  }
  for (const auto& [id, objects] : entry.shapes) {
    Tile& tile = tileset.tiles[id];
    const Point size = tileset.size_of(tile);
    for (const ObjectEntry& object : objects) {
      Shape shape = shape_of(object);
      for (Point& at : shape.corners) at = {at.x / size.x, at.y / size.y};
      if (shape.form != Form::point) tile.shapes.push_back(std::move(shape));
    }
  }
}

// A tileset's drawing offset grows and turns with a tile object, but does not flip with it.
Point anchor_in(const TilesetEntry* entry, Placed placed) {
  if (entry == nullptr) return anchor_of("");
  const Tileset& tileset = entry->tileset;
  const Point size = tileset.size_of(tileset.tile(placed.id()));
  return anchor_of(entry->object_alignment) -
         Point{tileset.offset.x / size.x, tileset.offset.y / size.y};
}

std::size_t bytes_in(const Labels& labels) {
  std::size_t bytes = labels.name.size();
  for (const std::string& name : labels.classes) bytes += name.size();
  for (const auto& each : labels.properties) {
    bytes += sizeof each + each.name.size() + each.value.size() + each.whole.size();
  }
  return bytes;
}

class MapLoader {
 public:
  MapLoader(const fs::path& path, const FileSource& files, const fs::path& project)
      : files_(files),
        project_(project),
        types_(project.empty() ? CustomTypes() : read_project(files(project), project)),
        document_(syntax_of(path).map(files(path), path, types_)),
        map_(document_.map) {}

  Map join() && {
    at_line(map_.path, map_.line, [&] { check_document(); });
    for (TilesetEntry& entry : document_.tilesets) load(entry, map_.path);
    std::ranges::stable_sort(document_.tilesets, {}, first_gid);
    for (ObjectEntry& entry : document_.objects) {
      Layer& layer = map_.layers[entry.layer];
      warn_if_unread(map_.path, entry);
      entry.position = entry.position + layer.offset;
      at_line(map_.path, entry.line, [&] { layer.objects.push_back(object_of(entry)); });
    }
    for (Layer& layer : map_.layers) add_defaults(layer.labels, "layer");
    // Tiles get their defaults last, as an object with its own class must not inherit them.
    for (TilesetEntry& entry : document_.tilesets) {
      for (auto& [id, tile] : entry.tileset.tiles) add_defaults(tile.labels, "tile");
      map_.tilesets.push_back(std::move(entry.tileset));
    }
    note_project();
    return std::move(map_);
  }

 private:
  static std::int64_t first_gid(const TilesetEntry& entry) { return entry.tileset.first_id; }

  void check_document() const {
    if (document_.orientation != "orthogonal") {
      throw InputError(fmt::format("the map is {}; only orthogonal maps can be played",
                                   quote(document_.orientation)));
    }
    if (document_.tilesets.size() > max_tilesets) {
      throw InputError(fmt::format("the map has more than {} tilesets", max_tilesets));
    }
  }

  void note_project() {
    if (!project_.empty()) map_.files.push_back(project_);
    if (!types_.classes.empty() || !types_.enums.empty())
      map_.notes.push_back("classes and enums: " + printable_path(project_));
    if (types_.missing().empty()) return;
    map_.notes.push_back(fmt::format(
        "the defaults or names of {}, such as {}, are unknown: {}",
        counted(types_.missing().size(), "custom type"), quote(*types_.missing().begin()),
        project_.empty() ? "there is no .tiled-project in the map's folder or above it"
                         : "they are not in " + printable_path(project_)));
  }

  void add_defaults(Labels& labels, std::string_view use) {
    at_line(map_.path, map_.line,
            [&] { inherit(labels, {.properties = types_.defaults(labels, use)}); });
  }

  std::string read(const fs::path& path) {
    map_.files.push_back(path);
    return files_(path);
  }

  // Warns once for each file, as a writer that gets one object wrong may get them all wrong.
  void warn_if_unread(const fs::path& path, const ObjectEntry& entry) {
    if (entry.unread.empty() || !warned_of_.insert(path).second) return;
    map_.warnings.push_back(fmt::format("{}:{}: an object may be out of place: {}",
                                        printable_path(path), entry.line, entry.unread));
  }

  void load(TilesetEntry& entry, const fs::path& from) {
    if (!entry.source.empty()) {
      const fs::path path = resolve_path(from, entry.source);
      std::string bytes;
      try {
        bytes = read(path);
      } catch (const InputError& error) {
        throw InputError(from, entry.line, fmt::format("tileset {}", error.what()));
      }
      const std::int64_t first = first_gid(entry);
      entry = syntax_of(path).tileset(bytes, path, types_);
      entry.tileset.first_id = first;
      entry.source = path.lexically_normal().string();
    }
    for (const auto& [id, shapes] : entry.shapes) {
      for (const ObjectEntry& shape : shapes) {
        warn_if_unread(entry.source.empty() ? from : fs::path(entry.source), shape);
      }
    }
    complete(entry, map_.tile_size);
    for (auto& [id, tile] : entry.tileset.tiles) {
      Labels labels = tile.labels;
      add_defaults(labels, "tile");
      shape_by_heights(tile, labels, entry.tileset.size_of(tile));
    }
  }

  // Returns null if the template cannot be read. That is no error, as the level may not need it.
  const Template* template_of(const ObjectEntry& entry) {
    if (entry.template_file.empty()) return nullptr;
    const fs::path path = resolve_path(map_.path, entry.template_file);
    const auto [known, is_new] = templates_.try_emplace(path.lexically_normal());
    if (templates_.size() > max_templates) {
      throw InputError(fmt::format("the map has more than {} templates", max_templates));
    }
    try {
      if (is_new) known->second = load_template(path);
    } catch (const InputError& error) {
      map_.warnings.push_back(fmt::format("{}:{}: objects are read without their template: {}",
                                          printable_path(map_.path), entry.line, error.what()));
    }
    return known->second ? &*known->second : nullptr;
  }

  // If the map has the template's tileset too, as it mostly does, the gid is changed to the map's.
  Template load_template(const fs::path& path) {
    Template loaded = syntax_of(path).object_template(read(path), path, types_);
    warn_if_unread(path, loaded.object);
    if (!loaded.object.gid || loaded.tileset.source.empty()) return loaded;
    const std::string source =
        resolve_path(path, loaded.tileset.source).lexically_normal().string();
    const auto shared = std::ranges::find(document_.tilesets, source, &TilesetEntry::source);
    if (shared == document_.tilesets.end()) {
      load(loaded.tileset, path);
      loaded.tileset.tileset.first_number.reset();
    } else {
      *loaded.object.gid += first_gid(*shared) - first_gid(loaded.tileset);
      loaded.tileset = {};
    }
    return loaded;
  }

  // Returns null if the gid is in no tileset.
  const TilesetEntry* tileset_of(std::uint32_t id) const {
    const auto after = std::ranges::upper_bound(document_.tilesets, id, {}, first_gid);
    return after == document_.tilesets.begin() ? nullptr : &*std::prev(after);
  }

  void inherit(Labels& own, const Labels& base) {
    inherited_bytes_.spend(bytes_in(base) + own.properties.size() * base.properties.size());
    if (own.name.empty()) own.name = base.name;
    if (own.classes.empty()) own.classes = base.classes;
    const std::ptrdiff_t count = std::ssize(own.properties);
    for (const Property& property : base.properties) {
      const auto is_set = [&](const Property& each) { return each.whole == property.whole; };
      if (std::none_of(own.properties.begin(), own.properties.begin() + count, is_set)) {
        own.properties.push_back(property);
      }
    }
  }

  void inherit(ObjectEntry& own, const ObjectEntry& base) {
    inherit(own.labels, base.labels);
    if (!own.width) own.width = base.width;
    if (!own.height) own.height = base.height;
    if (!own.rotation) own.rotation = base.rotation;
    if (!own.opacity) own.opacity = base.opacity;
    if (!own.gid) own.gid = base.gid;
    if (!own.outline) {
      inherited_bytes_.spend(base.points.size() * sizeof(Point));
      own.outline = base.outline;
      own.points = base.points;
    }
  }

  void inherit(ObjectEntry& entry, Object& object, const Tileset& tileset) {
    const Tile& tile = tileset.tile(object.tile.id());
    object.has_class_of_tile = entry.labels.classes.empty() && !tile.labels.classes.empty();
    inherit(entry.labels, tile.labels);
    if (entry.width.value_or(0) == 0 && entry.height.value_or(0) == 0) {
      entry.width = tileset.size_of(tile).x;
      entry.height = tileset.size_of(tile).y;
    }
    for (const Shape& shape : tile.shapes) {
      inherited_bytes_.spend(sizeof shape + shape.corners.size() * sizeof(Point));
    }
    object.tile_shapes = tile.shapes;
    object.tile_number = tileset.number_of(object.tile.id());
  }

  Object object_of(ObjectEntry& entry) {
    const TilesetEntry* tileset = nullptr;
    if (const Template* base = template_of(entry)) {
      if (!entry.gid && base->object.gid && !base->tileset.source.empty()) tileset = &base->tileset;
      inherit(entry, base->object);
    }
    Object object{.id = entry.id, .tile = {entry.gid.value_or(0)}, .line = entry.line};
    if (entry.gid && tileset == nullptr) {
      tileset = tileset_of(object.tile.id());
      object.has_tile_of_map = tileset != nullptr;
    }
    if (tileset != nullptr) inherit(entry, object, tileset->tileset);
    add_defaults(entry.labels, "object");
    if (object.has_class_of_tile) add_defaults(entry.labels, "tile");

    object.shape = shape_of(entry, entry.gid ? anchor_in(tileset, object.tile) : Point{});
    object.opacity = entry.opacity.value_or(1);
    object.feet =
        entry.points.empty() ? Box::around(object.shape.corners).bottom_centre() : entry.position;
    object.is_round = entry.outline == Outline::ellipse || entry.outline == Outline::capsule;
    object.labels = std::move(entry.labels);
    return object;
  }

  const FileSource& files_;
  const fs::path& project_;
  CustomTypes types_;
  Document document_;
  Map& map_;
  std::map<fs::path, std::optional<Template>> templates_;
  std::set<fs::path> warned_of_;
  Quota inherited_bytes_{256 << 20, "the objects inherit too much from their templates and tiles"};
};

}  // namespace

std::size_t Document::add_layer(Layer layer) {
  layer.tile_size = map.tile_size;
  if (layer.group) {
    const Layer& group = map.layers[*layer.group];
    layer.offset = layer.offset + group.offset;
    layer.is_visible &= group.is_visible;
    layer.opacity *= group.opacity;
    layer.tint = layer.tint * group.tint;
  }
  map.layers.push_back(std::move(layer));
  return map.layers.size() - 1;
}

bool is_map(const fs::path& path) {
  return formats::tiled_xml_files.has(path) || formats::tiled_json_files.has(path);
}

Map read_map(const fs::path& path, const FileSource& files, const fs::path& project) {
  return MapLoader(path, files, project).join();
}

}  // namespace framelock::maps::tiled
