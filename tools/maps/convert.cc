#include "tools/maps/convert.h"

#include <fmt/core.h>

#include <algorithm>

#include "tools/base/error.h"
#include "tools/base/file.h"
#include "tools/maps/actors.h"
#include "tools/maps/notes.h"
#include "tools/maps/paint.h"
#include "tools/maps/rasterizer.h"
#include "tools/maps/scale.h"
#include "tools/maps/tile_usage.h"

namespace framelock::maps {
namespace {

bool is_allowed(const Area& area) { return sim::is_allowed_size(area.width(), area.height()); }

// Throws if a map has tiles but no marks, so that it is not taken for an empty level.
void check_is_marked(const Map& map, const TileUsage& usage) {
  const bool has_tiles =
      std::ranges::any_of(usage.layers(), [](auto& layer) { return !layer.tiles.empty(); });
  if (has_tiles && !usage.any([](const Meaning& each) { return each.plain.has_value(); })) {
    throw InputError(map.path, map.line,
                     "no tile of the map is marked, so there is nothing to stand on; " +
                         advice_on_ground(usage));
  }
}

// What the first three models see decides the size, so that it is the same for every model.
Area marked_area(const Map& map, const TileUsage& usage, const Scale& scale) {
  Area area;
  for (const LayerUse& uses : usage.layers()) {
    const Layer& layer = *uses.layer;
    for (const auto& [key, use] : uses.tiles) {
      if (!use.meaning.plain) continue;
      in_layer(map, layer, layer.line, [&] { scale.check_grid(layer); });
      area.include(scale.grid_of(layer).area_of(use.bounds));
    }
    for (std::size_t i = 0; map.is_infinite && i < layer.objects.size(); ++i) {
      if (uses.objects[i].plain) area.include(area_of(scale(layer.objects[i].shape)));
    }
  }
  return area;
}

// Returns the map's stated size, grown to hold whatever lies outside it.
Area extent(const Map& map, const TileUsage& usage, const Scale& scale,
            const formats::Starts& starts) {
  Area content = marked_area(map, usage, scale);
  for (const auto& start : starts) {
    if (start && map.is_infinite) content.include(area_of({Form::point, {{start->x, start->y}}}));
  }
  Area area = content.enclosing(scale.stated_area());
  // Keeping the origin keeps positions as the editor shows them.
  if (map.is_infinite && !is_allowed(area)) area = content.enclosing({});
  if (map.is_infinite && !is_allowed(area) && !content.is_empty()) area = content;
  at_line(map.path, map.line, [&] { scale.check_size(area); });
  return area;
}

void move_into(const Area& area, Actors& actors) {
  const auto move = [&](double& x, double& y) {
    const Point moved = from_corner(area, {x, y});
    x = moved.x;
    y = moved.y;
  };
  for (auto& start : actors.starts) {
    if (start) move(start->x, start->y);
  }
  for (formats::LevelObject& object : actors.objects) {
    move(object.top_left[0], object.top_left[1]);
    for (auto& [x, y] : object.path) move(x, y);
  }
}

bool has_floor(const formats::LevelFile& level, const Area& part) {
  bool found = false;
  part.clipped({0, 0, level.width, level.height}).for_each([&](auto column, auto row) {
    const auto tile = static_cast<sim::Tile>(level.cells[row * level.width + column]);
    found = found || any_of(tile, sim::Tile::solid | sim::Tile::one_way);
  });
  return found;
}

// A few solid tiles do not show that the ground was found. A start over a pit may be meant, but
// not likely where tiles were left unmarked.
bool has_lost_its_ground(const formats::LevelFile& level, const TileUsage& usage) {
  const auto has_unmarked_tiles = [](const LayerUse& layer) {
    return layer.any_tile([](const TileUse& use) { return use.meaning.is_open(); });
  };
  if (!level.starts[0] || std::ranges::none_of(usage.layers(), has_unmarked_tiles)) return false;
  const Area feet = area_of({Form::point, {{level.starts[0]->x, level.starts[0]->y}}});
  return !has_floor(level, {feet.left - 1, feet.top, feet.right + 1, level.height});
}

void warn_of_no_ground(formats::LevelFile& level, const TileUsage& usage) {
  const bool has_any = has_floor(level, {0, 0, level.width, level.height});
  if (has_any && !has_lost_its_ground(level, usage)) return;
  level.warnings.push_back(fmt::format("{}: there is nothing to stand on{}; {}",
                                       printable_path(level.path),
                                       has_any ? " under the start" : "", advice_on_ground(usage)));
}

}  // namespace

Conversion convert(const Map& map, const MarksFile& marks) {
  const Scale scale(map, marks);
  const TileUsage usage(map, marks);
  check_is_marked(map, usage);
  Actors actors = find_actors(map, usage, scale, marks);
  const Area area = extent(map, usage, scale, actors.starts);
  const LevelGrids grids = paint(map, usage, scale, area);
  move_into(area, actors);
  if (marks.start) {
    actors.starts[0] = {marks.start->x, marks.start->y, map.line};
    actors.notes.push_back(fmt::format("start 1: the point in {}", marks_file_name));
  }

  formats::LevelFile level{.path = map.path,
                           .width = static_cast<std::int32_t>(area.width()),
                           .height = static_cast<std::int32_t>(area.height()),
                           .cells = grids.plain,
                           .starts = actors.starts,
                           .objects = std::move(actors.objects),
                           .is_map = true,
                           .tilesets = map.files,
                           .warnings = map.warnings};
  if (grids.rich != grids.plain) level.rich_cells = grids.rich;
  for (const auto& notes : {map.notes, actors.notes, describe(usage, scale, area)}) {
    level.notes.insert(level.notes.end(), notes.begin(), notes.end());
  }
  warn_of_no_ground(level, usage);
  return {std::move(level), area, usage.unmatched_rules()};
}

}  // namespace framelock::maps
