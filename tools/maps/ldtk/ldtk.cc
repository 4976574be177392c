#include "tools/maps/ldtk/ldtk.h"

#include <fmt/core.h>

#include <cmath>

#include "tools/base/file.h"
#include "tools/base/text.h"
#include "tools/formats/kinds.h"
#include "tools/formats/level.h"
#include "tools/maps/json.h"

namespace framelock::maps::ldtk {
namespace fs = std::filesystem;
using namespace maps::json;
namespace {

// Each layer has a tileset of its own, with this many ids.
constexpr std::int64_t ids_in_a_layer = 1 << 20;
constexpr std::size_t max_layers = 120;

Point pair_of(const Json& object, const char* name) {
  const Json& pair = member(object, name);
  return pair.is_null() ? Point{} : Point{pair.at(0).get<double>(), pair.at(1).get<double>()};
}

std::uint32_t id_in(const Tileset& tileset, double index) {
  if (!(index >= 0 && index < ids_in_a_layer) || index != std::floor(index)) {
    throw InputError(fmt::format("{} is no tile or value", index));
  }
  return static_cast<std::uint32_t>(tileset.first_id + static_cast<std::int64_t>(index));
}

// A field holds one value or a list of them.
std::span<const Json> values_of(const Json& field) {
  const Json& value = member(field, "__value");
  return value.is_array() ? std::span(list(field, "__value")) : std::span(&value, 1);
}

Object object_of(const Json& entity, const Layer& layer) {
  const Point size{number(entity, "width"), number(entity, "height")};
  const Box box{layer.offset + pair_of(entity, "px") - pair_of(entity, "__pivot") * size, size};
  Object object{.labels = {.classes = {text(entity, "__identifier")}},
                .id = text(entity, "iid"),
                .shape = {size == Point{} ? Form::point : Form::box, box.corners()},
                .feet = box.bottom_centre()};
  for (const Json& tag : list(entity, "__tags")) object.labels.classes.push_back(spelled(tag));

  const auto centre_of = [&](Point cell) {
    return layer.offset + (cell + Point{0.5, 0.5}) * layer.tile_size;
  };
  for (const Json& field : list(entity, "fieldInstances")) {
    const std::string name = text(field, "__identifier");
    for (const Json& value : values_of(field)) {
      if (value.contains("cx")) {
        if (object.route.empty()) object.route.push_back(centre_of(pair_of(entity, "__grid")));
        object.route.push_back(centre_of({number(value, "cx"), number(value, "cy")}));
      } else if (value.contains("entityIid")) {
        object.labels.properties.push_back({name, text(value, "entityIid"), true});
      } else if (!value.is_null()) {
        object.labels.properties.push_back({name, spelled(value)});
      }
    }
  }
  return object;
}

// Makes a map of one level, with the definitions of its project.
class Builder {
 public:
  Builder(Map& map, const Json& project, const fs::path& project_path)
      : map_(map), project_(project), project_path_(project_path) {}

  void add_level(const Json& level) {
    const Json::array_t& layers = list(level, "layerInstances");
    if (layers.empty()) throw InputError("this is not an LDtk level, or it has no layers");
    if (layers.size() > max_layers) {
      throw InputError(fmt::format("the level has more than {} layers", max_layers));
    }
    const auto holds_values = [](const Json& layer) { return text(layer, "__type") == "IntGrid"; };
    has_values_ = std::ranges::any_of(layers, holds_values);
    map_.background = parse_colour(text(level, "__bgColor"));
    std::for_each(layers.rbegin(), layers.rend(), [&](const Json& layer) { add_layer(layer); });

    // The finest grid of values stands for the map's.
    const Json& finest = *std::ranges::min_element(layers, {}, [&](const Json& layer) {
      return std::pair(!holds_values(layer), number(layer, "__gridSize"));
    });
    const double side = number(finest, "__gridSize");
    map_.tile_size = {side, side};
    map_.size = {number(level, "pxWid", number(finest, "__cWid") * side),
                 number(level, "pxHei", number(finest, "__cHei") * side)};
  }

 private:
  // Returns null if the project has no such definition.
  const Json& definition(const char* kind, const Json& uid) const {
    static const Json none;
    for (const Json& each : list(member(project_, "defs"), kind)) {
      if (uid.is_number() && member(each, "uid") == uid) return each;
    }
    return none;
  }

  // Names are unique too, and a project that a script wrote may have no uids.
  const Json& definition_of_layer(const Json& layer) const {
    for (const Json& each : list(member(project_, "defs"), "layers")) {
      if (text(each, "identifier") == text(layer, "__identifier")) return each;
    }
    return definition("layers", member(layer, "layerDefUid"));
  }

  Tileset& add_tileset(std::string name, Point tile_size) {
    const std::int64_t first_id = (std::ssize(map_.tilesets) + 1) * ids_in_a_layer;
    return map_.tilesets.emplace_back(
        Tileset{.name = std::move(name), .first_id = first_id, .tile_size = tile_size});
  }

  void add_layer(const Json& source) {
    const auto side = static_cast<double>(integer(source, "__gridSize"));
    if (side < 1) throw InputError(fmt::format("a layer's grid cannot be {} px", side));
    const Json& defined = definition_of_layer(source);
    Layer layer{.labels = {text(source, "__identifier")},
                .offset = {number(source, "__pxTotalOffsetX"), number(source, "__pxTotalOffsetY")},
                .is_visible = member(source, "visible") != false,
                .opacity = number(source, "__opacity", 1),
                .tile_size = {side, side}};
    if (text(source, "__type") == "IntGrid") {
      add_values(layer, source, defined);
      // The layer's tiles only decorate its values, so a rule for its name must not match them.
      layer.labels.name += " (tiles)";
    }
    add_tiles(layer, source);
    for (const Json& entity : list(source, "entityInstances")) {
      layer.objects.push_back(object_of(entity, layer));
    }
    map_.layers.push_back(std::move(layer));
  }

  void add_values(Layer layer, const Json& source, const Json& defined) {
    Tileset& tileset = add_tileset(layer.labels.name, layer.tile_size);
    tileset.first_number = 0;
    for (std::int64_t place = 0; const Json& value : list(defined, "intGridValues")) {
      ++place;  // before version 0.8, this was its number
      const std::int64_t index = value.contains("value") ? integer(value, "value") : place;
      const std::string name = text(value, "identifier");
      const std::string digits = std::to_string(index);
      Labels labels{name.empty() ? digits : name, {}, {{"", name}, {"", digits}}};
      if (!name.empty()) labels.classes = {name};
      tileset.tiles[index] = {labels};
    }

    const std::int64_t width = integer(source, "__cWid");
    const std::int64_t height = integer(source, "__cHei");
    std::vector<std::uint32_t> cells;
    for (const Json& value : list(source, "intGridCsv")) {
      cells.push_back(value == 0 ? 0 : id_in(tileset, value.get<double>()));
    }
    if (!source.contains("intGridCsv") && width > 0) {
      for (const Json& value : list(source, "intGrid")) {
        const auto [row, column] = std::div(integer(value, "coordId"), width);
        layer.loose_tiles.push_back({{column, row}, {id_in(tileset, number(value, "v") + 1)}});
      }
    } else if (std::ssize(cells) != width * height) {
      throw InputError(fmt::format("layer {} has {}, not {} by {}", quote(layer.labels.name),
                                   counted(cells.size(), "value"), width, height));
    } else {
      layer.patches.push_back({0, 0, width, height, [cells = std::move(cells)] { return cells; }});
    }
    layer.holds_values = true;
    map_.layers.push_back(std::move(layer));
  }

  void add_tiles(Layer& layer, const Json& source) {
    if (list(source, "autoLayerTiles").empty() && list(source, "gridTiles").empty()) return;
    const Tileset& tileset =
        add_pictures(definition("tilesets", member(source, "__tilesetDefUid")), layer);
    for (const char* kind : {"autoLayerTiles", "gridTiles"}) {
      for (const Json& tile : list(source, kind)) {
        const Point at = pair_of(tile, "px");
        const Point cell{std::round(at.x / layer.tile_size.x),
                         std::round(at.y / layer.tile_size.y)};
        // LDtk hangs a tile from its top left corner.
        const Point hang{0, tileset.tile_size.y - layer.tile_size.y};
        const std::int64_t flips = integer(tile, "f");
        layer.loose_tiles.push_back(
            {{to_integer(cell.x, "a tile's column"), to_integer(cell.y, "a tile's row"),
              at - cell * layer.tile_size + hang, number(tile, "a", 1)},
             {id_in(tileset, number(tile, "t")) | ((flips & 1) != 0 ? Placed::flip_x : 0) |
              ((flips & 2) != 0 ? Placed::flip_y : 0)}});
      }
    }
  }

  const Tileset& add_pictures(const Json& defined, const Layer& layer) {
    const double side = number(defined, "tileGridSize", layer.tile_size.x);
    Tileset& tileset = add_tileset(text(defined, "identifier"), {side, side});
    if (!has_values_) tileset.first_number = 0;
    const std::string image = text(defined, "relPath");
    if (!image.empty()) tileset.image = resolve_path(project_path_, image);
    tileset.margin = number(defined, "padding");
    tileset.spacing = number(defined, "spacing");
    const double fitting =
        std::ceil((number(defined, "pxWid") - 2 * tileset.margin) / (side + tileset.spacing));
    tileset.columns = to_integer(number(defined, "__cWid", fitting), "a tileset's width");
    for (const Json& tag : list(defined, "enumTags")) {
      const std::string name = text(tag, "enumValueId");
      for (const Json& id : list(tag, "tileIds")) {
        Labels& labels = tileset.tiles[to_integer(id.get<double>(), "a tile")].labels;
        labels.classes.push_back(name);
        labels.properties.push_back({"", name});
      }
    }
    for (const Json& data : list(defined, "customData")) {
      tileset.tiles[integer(data, "tileId")].labels.properties.push_back({"", text(data, "data")});
    }
    return tileset;
  }

  Map& map_;
  const Json& project_;
  const fs::path& project_path_;
  bool has_values_ = false;
};

struct LevelEntry {
  const Json* level = nullptr;
  std::string name;
  std::string full_name;  // WORLD.LEVEL, in a project of several worlds
};

std::vector<LevelEntry> levels_of(const Json& project) {
  std::vector<LevelEntry> levels;
  const auto add = [&](const Json& world, const std::string& prefix) {
    for (const Json& level : list(world, "levels")) {
      const std::string name = text(level, "identifier");
      levels.push_back({&level, name, prefix + name});
    }
  };
  add(project, "");
  for (const Json& world : list(project, "worlds")) add(world, text(world, "identifier") + '.');
  if (levels.empty()) throw InputError("this is not an LDtk project, or it has no levels");
  return levels;
}

std::string names_of(std::span<const LevelEntry> levels) {
  constexpr std::size_t most = 24;
  std::string names;
  for (const LevelEntry& each : levels.first(std::min(levels.size(), most))) {
    names += (names.empty() ? "" : ", ") + quote(each.full_name);
  }
  return levels.size() > most ? names + fmt::format(" and {} more", levels.size() - most) : names;
}

const Json& level_named(std::span<const LevelEntry> levels, std::string_view name) {
  for (const bool is_exact : {true, false}) {
    const auto is_it = [&](std::string_view each) {
      return is_exact ? each == name : equal_ignoring_case(each, name);
    };
    std::vector<LevelEntry> found;
    std::ranges::copy_if(levels, std::back_inserter(found), [&](const LevelEntry& each) {
      return is_it(each.name) || is_it(each.full_name) || is_it(text(*each.level, "iid"));
    });
    if (found.size() == 1) return *found[0].level;
    if (!found.empty()) {
      throw InputError(fmt::format("{} could be any of {}", quote(name), names_of(found)));
    }
  }
  throw InputError(
      fmt::format("the project has no level {}; it has {}", quote(name), names_of(levels)));
}

Json parsed(const fs::path& path, const FileSource& files) {
  return read(files(path), path, "LDtk", [](Json root) { return root; });
}

void read_level(Map& map, const Json& project, const fs::path& file, const Json& level,
                const FileSource& files) {
  Builder builder(map, project, file);
  const std::string external = text(level, "externalRelPath");
  if (!member(level, "layerInstances").is_null() || external.empty()) {
    return builder.add_level(level);
  }
  map.files.push_back(resolve_path(file, external));
  builder.add_level(parsed(map.files.back(), files));
}

void read_project(Map& map, const Json& project, const FileSource& files) {
  const formats::LevelPath path(map.path);
  const std::vector<LevelEntry> levels = levels_of(project);
  if (path.part == "#") throw InputError("a level's name must follow the #: " + names_of(levels));
  const Json& level =
      path.part.empty() ? *levels[0].level : level_named(levels, path.part.substr(1));
  if (path.part.empty() && levels.size() > 1) {
    map.notes.push_back(fmt::format("this is the first of the levels {}; name another as {}#LEVEL",
                                    names_of(levels), printable_path(path.file)));
  }
  read_level(map, project, path.file, level, files);
}

// LDtk saves the levels of `world.ldtk` in the folder `world`. Only the project names the values.
void read_lone_level(Map& map, const Json& level, const FileSource& files) {
  const fs::path folder = fs::absolute(map.path).lexically_normal().parent_path();
  const fs::path path =
      (map.path.parent_path() / ".." / (folder.filename().string() + ".ldtk")).lexically_normal();
  map.files.push_back(path);
  Json project;
  try {
    project = parsed(path, files);
    map.project = path;
  } catch (const InputError& error) {
    if (error.line() != 0) throw;
    map.warnings.push_back(fmt::format("{}: its values have no names without its project, and {}",
                                       printable_path(map.path), error.what()));
  }
  Builder(map, project, path).add_level(level);
}

}  // namespace

bool is_map(const fs::path& path) { return formats::ldtk_files.has(formats::LevelPath(path).file); }

Map read_map(const fs::path& path, const FileSource& files) {
  const fs::path file = formats::LevelPath(path).file;
  return read(files(file), file, "LDtk", [&](const Json& root) {
    Map map{.path = path, .takes_plurals = true};
    (has_ending(file, ".ldtkl") ? read_lone_level : read_project)(map, root, files);
    return map;
  });
}

void for_each_level(const fs::path& file, const FileSource& files,
                    const std::function<void(const Map&)>& visit) {
  if (has_ending(file, ".ldtkl")) return visit(read_map(file, files));
  read(files(file), file, "LDtk", [&](const Json& project) {
    for (const LevelEntry& entry : levels_of(project)) {
      try {
        Map map{.path = file, .takes_plurals = true};
        read_level(map, project, file, *entry.level, files);
        visit(map);
      } catch (const InputError&) {
        continue;
      }
    }
  });
}

}  // namespace framelock::maps::ldtk
