#include "sim/rules.h"

#include <algorithm>
#include <cstdlib>

#include "sim/hash.h"

namespace framelock::sim {
namespace {

std::span<const std::uint8_t> cells_of(const Level& level) {
  return {level.cells,
          static_cast<std::size_t>(level.width) * static_cast<std::size_t>(level.height)};
}

bool is_tile(std::uint8_t cell) {
  return cell <= static_cast<std::uint8_t>(Tile::pen) && (cell & (cell - 1)) == 0;
}

bool is_valid_level(const Level& level) {
  if (!is_allowed_size(level.width, level.height)) return false;
  const auto cells = cells_of(level);
  return std::all_of(cells.begin(), cells.end(), is_tile);
}

bool is_valid_tuning(const Tuning& tuning) {
  if (tuning.model_index >= models().size()) return false;
  const auto keys = tuning.model().keys;
  for (std::size_t i = 0; i < Tuning::max_keys; ++i) {
    if (i < keys.size() ? !keys[i].allows(tuning[i]) : tuning[i] != 0) return false;
  }
  return true;
}

}  // namespace

bool is_valid(const Rules& rules) {
  return is_valid_level(rules.level) && is_valid_tuning(rules.tuning) &&
         std::all_of(rules.starts.begin(), rules.starts.end(), [&](Point feet) {
           return can_start_at(feet, rules.level, rules.tuning.model());
         });
}

Tile tiles_under(Point feet, const Level& level, const Model& model) {
  const std::int32_t tile = tile_size * model.scale;
  const auto tile_of = [tile](std::int32_t at) { return (at < 0 ? at - (tile - 1) : at) / tile; };
  const std::int32_t half_width = model.body_width * model.scale / 2;
  const std::int32_t top = feet.y - model.body_height * model.scale;
  Tile found = Tile::empty;
  for (auto row = tile_of(top); row <= tile_of(feet.y - 1); ++row) {
    for (auto column = tile_of(feet.x - half_width); column <= tile_of(feet.x + half_width - 1);
         ++column) {
      found = found | level.at(column, row);
    }
  }
  return found;
}

bool can_start_at(Point feet, const Level& level, const Model& model) {
  const std::int32_t tile = tile_size * model.scale;
  return feet.x >= 0 && feet.x <= level.width * tile && feet.y >= -sky_rows * tile &&
         feet.y <= level.height * tile &&
         !any_of(tiles_under(feet, level, model), Tile::solid | Tile::hazard | Tile::goal);
}

std::optional<Point> nearest_start(Point feet, const Level& level, const Model& model) {
  constexpr std::int32_t reach_x = tile_size / 2;
  constexpr std::int32_t reach_y = tile_size;
  for (std::int32_t distance = 0; distance <= reach_x + reach_y; ++distance) {
    for (std::int32_t dx = -reach_x; dx <= reach_x; ++dx) {
      const std::int32_t dy = distance - std::abs(dx);
      if (dy < 0 || dy > reach_y) continue;
      for (const std::int32_t way : {-1, 1}) {
        const Point moved{feet.x + dx * model.scale, feet.y + way * dy * model.scale};
        if (can_start_at(moved, level, model)) return moved;
      }
    }
  }
  return std::nullopt;
}

std::uint32_t level_digest(const Rules& rules) {
  Hash hash;
  hash.add_word(static_cast<std::uint32_t>(rules.level.width)).add_bytes(cells_of(rules.level));
  for (const Point start : rules.starts) {
    hash.add_word(static_cast<std::uint32_t>(start.x))
        .add_word(static_cast<std::uint32_t>(start.y));
  }
  return hash.add_bytes(rules.objects).value();
}

std::uint32_t tuning_digest(const Tuning& tuning) {
  // Only what differs from the defaults counts, so that a new key leaves stored digests true.
  Hash hash;
  hash.add_word(tuning.model_index);
  const Tuning defaults = Tuning::defaults(tuning.model_index);
  for (std::uint32_t key = 0; key < Tuning::max_keys; ++key) {
    if (tuning[key] != defaults[key]) {
      hash.add_word(key).add_word(static_cast<std::uint32_t>(tuning[key]));
    }
  }
  return hash.value();
}

}  // namespace framelock::sim
