#include "tools/maps/paint.h"

#include <array>
#include <cmath>
#include <map>
#include <optional>

#include "sim/core/framelock_core.h"
#include "tools/maps/rasterizer.h"

namespace framelock::maps {
namespace {

// Where two tiles meet, the stronger stays.
constexpr auto strengths = [] {
  std::array<std::uint8_t, 256> table{};
  std::uint8_t strength = 0;
  for (const int tile :
       {FRAMELOCK_PEN, FRAMELOCK_ONE_WAY, FRAMELOCK_LADDER, FRAMELOCK_SPRING, FRAMELOCK_GOAL,
        FRAMELOCK_HAZARD, FRAMELOCK_RISE_LOW, FRAMELOCK_FALL_LOW, FRAMELOCK_RISE, FRAMELOCK_FALL,
        FRAMELOCK_RISE_HIGH, FRAMELOCK_FALL_HIGH, FRAMELOCK_SOLID}) {
    table[tile] = ++strength;
  }
  return table;
}();

void keep_stronger(std::uint8_t& cell, std::uint8_t tile) {
  if (strengths[tile] > strengths[cell]) cell = tile;
}

std::uint8_t tile_for(const std::optional<Evidence>& evidence) {
  switch (evidence ? evidence->mark() : Mark::empty) {
    case Mark::solid: return FRAMELOCK_SOLID;
    case Mark::hazard: return FRAMELOCK_HAZARD;
    case Mark::goal: return FRAMELOCK_GOAL;
    case Mark::one_way: return FRAMELOCK_ONE_WAY;
    case Mark::pen: return FRAMELOCK_PEN;
    case Mark::ladder: return FRAMELOCK_LADDER;
    case Mark::spring: return FRAMELOCK_SPRING;
    default: return FRAMELOCK_EMPTY;
  }
}

bool has_polygon(std::span<const Shape> shapes) {
  return std::ranges::any_of(shapes, [](const Shape& shape) {
    return shape.form == Form::polygon || shape.form == Form::line;
  });
}

// Lays a tile's shapes, or else a slope that rises to the right, into a box with these corners.
std::vector<Shape> shapes_in_box(std::span<const Shape> own, Placed placed,
                                 std::span<const Point> box) {
  std::vector<Shape> shapes(own.begin(), own.end());
  if (!has_polygon(own)) shapes = {{Form::polygon, {{0, 1}, {1, 0}, {1, 1}}}};
  for (Shape& shape : shapes) {
    for (Point& corner : shape.corners) {
      constexpr double far = 16;  // tiles
      Point at{std::fmin(std::fmax(corner.x, -far), far),
               std::fmin(std::fmax(corner.y, -far), far)};
      if (placed.has(Placed::flip_diagonal)) std::swap(at.x, at.y);
      if (placed.has(Placed::flip_x)) at.x = 1 - at.x;
      if (placed.has(Placed::flip_y)) at.y = 1 - at.y;
      corner =
          box[0] + (box[1] - box[0]) * Point{at.x, at.x} + (box[3] - box[0]) * Point{at.y, at.y};
    }
  }
  return shapes;
}

// A slope with no shape has only its flips, and what lies beside it, to say which way it goes.
bool depends_on_neighbours(const TileUse& use) {
  return use.meaning.is(Mark::slope) && !has_polygon(use.tile->shapes);
}

class Painter {
 public:
  Painter(const Map& map, const TileUsage& usage, const Scale& scale, const Area& area)
      : map_(map), usage_(usage), scale_(scale), area_(area) {}

  LevelGrids paint() && {
    grids_.plain.resize(static_cast<std::size_t>(area_.width() * area_.height()));
    grids_.rich = grids_.plain;
    for (const LayerUse& layer : usage_.layers()) {
      paint_tiles(layer, [](const TileUse& use) { return !depends_on_neighbours(use); });
      for (std::size_t i = 0; i < layer.objects.size(); ++i) {
        if (!layer.objects[i].makes_tiles()) continue;
        const Object& object = layer.layer->objects[i];
        in_layer(map_, *layer.layer, object.line, [&] { paint_object(object, layer.objects[i]); });
      }
    }
    for (const LayerUse& layer : usage_.layers()) paint_tiles(layer, depends_on_neighbours);
    return std::move(grids_);
  }

 private:
  void put(std::int64_t column, std::int64_t row, std::uint8_t plain, std::uint8_t rich) {
    if (!area_.holds(column, row)) return;
    keep_stronger(grids_.plain[area_.index_of(column, row)], plain);
    keep_stronger(grids_.rich[area_.index_of(column, row)], rich);
  }

  bool is_solid(std::int64_t column, std::int64_t row) const {
    return area_.holds(column, row) && grids_.rich[area_.index_of(column, row)] == FRAMELOCK_SOLID;
  }

  // `is_top` says that the thing has nothing above this cell. Only that much of a one-way
  // platform is a floor, or a body would land inside it.
  void paint_cell(std::int64_t column, std::int64_t row, const Meaning& meaning, bool is_top,
                  std::optional<std::uint8_t> ground) {
    std::uint8_t plain = tile_for(meaning.plain);
    if (plain == FRAMELOCK_ONE_WAY && !is_top) plain = FRAMELOCK_EMPTY;
    put(column, row, plain, ground.value_or(meaning.rich ? tile_for(meaning.rich) : plain));
  }

  void paint_tiles(const LayerUse& layer, const auto& is_due) {
    const auto is_wanted = [&](const TileUse& use) {
      return use.meaning.makes_tiles() && is_due(use);
    };
    const Grid grid = scale_.grid_of(*layer.layer);
    slopes_.clear();
    usage_.for_each_use(layer, is_wanted, [&](const Site& site, Placed placed, const TileUse& use) {
      const Area area = grid.area_of(site);
      if (depends_on_neighbours(use) && placed.bits == placed.id() && falls_from_left(area)) {
        placed.bits |= Placed::flip_x;
      }
      const Rasterizer* slope = slope_of(use, placed, grid);
      area.clipped(area_).for_each([&](std::int64_t column, std::int64_t row) {
        std::optional<std::uint8_t> ground;
        if (slope != nullptr) ground = slope->ground_at(column - area.left, row - area.top);
        paint_cell(column, row, use.meaning, row == area.top, ground);
      });
    });
  }

  bool falls_from_left(const Area& area) const {
    return is_solid(area.left - 1, area.top) && !is_solid(area.right, area.top);
  }

  // Returns null unless the tile is marked as a slope, or is solid and shaped like one.
  const Rasterizer* slope_of(const TileUse& use, Placed placed, const Grid& grid) {
    const bool is_marked = use.meaning.is(Mark::slope);
    const bool may_be_shaped =
        !use.meaning.rich && use.meaning.is(Mark::solid) && !use.tile->shapes.empty();
    if (!is_marked && !may_be_shaped) return nullptr;
    const auto [entry, is_new] = slopes_.try_emplace({&use, placed.bits & ~Placed::id_mask});
    std::optional<Rasterizer>& rasterizer = entry->second;
    if (is_new && (is_marked || has_polygon(use.tile->shapes))) {
      const Box box{{},
                    {static_cast<double>(grid.across * FRAMELOCK_TILE_SIZE),
                     static_cast<double>(grid.down * FRAMELOCK_TILE_SIZE)}};
      rasterizer.emplace(shapes_in_box(use.tile->shapes, placed, box.corners()),
                         Area{0, 0, grid.across, grid.down}, quota_);
      if (!is_marked && !rasterizer->has_slope()) rasterizer.reset();
    }
    return rasterizer ? &*rasterizer : nullptr;
  }

  void paint_object(const Object& object, const Meaning& meaning) {
    const Shape shape = scale_(object.shape);
    const Rasterizer outline({&shape, 1}, area_, quota_);
    std::optional<Rasterizer> slope;
    if (meaning.is(Mark::slope) && shape.form == Form::box) {
      slope.emplace(shapes_in_box(object.tile_shapes, object.tile, shape.corners), area_, quota_);
    }
    const bool is_ground = meaning.is(Mark::slope) || (meaning.is(Mark::solid) && !meaning.rich);
    outline.area().for_each([&](std::int64_t column, std::int64_t row) {
      std::optional<std::uint8_t> ground;
      if (is_ground) ground = (slope ? *slope : outline).ground_at(column, row);
      if (outline.covers(column, row)) {
        paint_cell(column, row, meaning, !outline.covers(column, row - 1), ground);
      } else if (ground) {
        put(column, row, FRAMELOCK_EMPTY, *ground);
      }
    });
  }

  const Map& map_;
  const TileUsage& usage_;
  const Scale& scale_;
  Area area_;
  LevelGrids grids_;
  Quota quota_ = shape_quota();
  std::map<std::pair<const TileUse*, std::uint32_t>, std::optional<Rasterizer>>
      slopes_;  // by flips
};

}  // namespace

LevelGrids paint(const Map& map, const TileUsage& usage, const Scale& scale, const Area& area) {
  return Painter(map, usage, scale, area).paint();
}

}  // namespace framelock::maps
