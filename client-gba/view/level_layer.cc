#include "client-gba/view/level_layer.h"

#include <algorithm>

#include "sim/core/framelock_core.h"

namespace framelock::gba {
namespace {

using sim::Tile;

// A camera between two tiles sees one more.
constexpr int columns_in_view = screen_columns + 1;
constexpr int rows_in_view = screen_rows + 1;

constexpr Offset tile_at(Offset pixel) { return {pixel.x >> 3, pixel.y >> 3}; }

constexpr Cell terrain(int picture, int flips = 0) {
  return Cell::of(tiles::terrain + picture, palettes::terrain, flips);
}

constexpr bool is_ground(Tile tile) {
  return tile == Tile::solid || static_cast<int>(tile) >= FRAMELOCK_RISE;
}

Cell ground_cell(const sim::Level& level, int column, int row) {
  const bool open_above = row > 0 && !is_ground(level.at(column, row - 1));
  const bool open_left = !is_ground(level.at(column - 1, row));
  const bool open_right = !is_ground(level.at(column + 1, row));
  const int picture = (open_above ? art::grass : art::earth) + int{open_left} + int{open_right};
  const bool stony = picture == art::earth && (column * 5 + row * row * 3) % 8 == 0;
  return terrain(stony ? art::earth_with_stone : picture, open_right ? Cell::mirrored : 0);
}

Cell spikes_cell(const sim::Level& level, int column, int row) {
  const auto is_solid = [&](int right, int down) {
    return level.at(column + right, row + down) == Tile::solid;
  };
  if (is_solid(0, 1)) return terrain(art::spikes);
  if (is_solid(0, -1)) return terrain(art::spikes, Cell::upside_down);
  if (is_solid(-1, 0) == is_solid(1, 0)) return terrain(art::spikes);
  return terrain(art::wall_spikes, is_solid(1, 0) ? Cell::mirrored : 0);
}

Cell cell_for(const sim::Level& level, int column, int row) {
  if (column < 0 || column >= level.width) return terrain(art::boundary);
  switch (static_cast<int>(level.at(column, row))) {
    case FRAMELOCK_EMPTY: break;
    case FRAMELOCK_SOLID: return ground_cell(level, column, row);
    case FRAMELOCK_ONE_WAY: return terrain(art::plank);
    case FRAMELOCK_HAZARD: return spikes_cell(level, column, row);
    case FRAMELOCK_GOAL: return terrain(art::goal);
    case FRAMELOCK_PEN: return terrain(art::pen);
    case FRAMELOCK_LADDER: return terrain(art::ladder);
    case FRAMELOCK_SPRING: return terrain(art::spring);
    case FRAMELOCK_RISE: return terrain(art::steep_rise);
    case FRAMELOCK_FALL: return terrain(art::steep_rise, Cell::mirrored);
    case FRAMELOCK_RISE_LOW: return terrain(art::low_rise);
    case FRAMELOCK_RISE_HIGH: return terrain(art::high_rise);
    case FRAMELOCK_FALL_HIGH: return terrain(art::high_rise, Cell::mirrored);
    case FRAMELOCK_FALL_LOW: return terrain(art::low_rise, Cell::mirrored);
    default: break;
  }
  return terrain(art::air);
}

void draw_own_row(const LevelArt& art, int row, int first_column, int end_column) {
  const unsigned columns = static_cast<unsigned>(row) < art.rows ? art.columns : 0;
  for (std::size_t plane = 0; plane < art.plane_count; ++plane) {
    const std::uint16_t* const own = columns > 0 ? art.cells(plane, row) : nullptr;
    auto& cells = (plane == 0 ? canvas.level : canvas.back_plane)[row & (map_side - 1)];
    for (int column = first_column; column < end_column; ++column) {
      cells[column & (map_side - 1)].bits =
          static_cast<unsigned>(column) < columns ? own[column] : LevelArt::first_tile;
    }
  }
}

}  // namespace

LevelLayer::LevelLayer(const sim::Level& level, const LevelArt* art, Offset camera)
    : level_(level), art_(art), corner_(tile_at(camera)) {
  for (int row = corner_.y; row < corner_.y + rows_in_view; ++row) {
    draw_row(row, corner_.x, corner_.x + columns_in_view);
  }
  canvas.camera = camera;
}

void LevelLayer::scroll_to(Offset camera) {
  const Offset old = corner_;
  corner_ = tile_at(camera);
  canvas.camera = camera;
  if (corner_.x == old.x && corner_.y == old.y) return;
  const int end = corner_.x + columns_in_view;
  for (int row = corner_.y; row < corner_.y + rows_in_view; ++row) {
    if (row < old.y || row >= old.y + rows_in_view) {
      draw_row(row, corner_.x, end);
    } else if (corner_.x < old.x) {
      draw_row(row, corner_.x, std::min(old.x, end));
    } else {
      draw_row(row, std::max(old.x + columns_in_view, corner_.x), end);
    }
  }
}

[[gnu::flatten]] void LevelLayer::draw_row(int row, int first_column, int end_column) const {
  if (art_ != nullptr) return draw_own_row(*art_, row, first_column, end_column);
  const sim::Level level = level_;
  auto& cells = canvas.level[row & (map_side - 1)];
  for (int column = first_column; column < end_column; ++column) {
    cells[column & (map_side - 1)] = cell_for(level, column, row);
  }
}

}  // namespace framelock::gba
