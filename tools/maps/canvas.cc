#include "tools/maps/canvas.h"

#include <array>

#include "sim/core/framelock_core.h"

namespace framelock::maps {
namespace {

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

}  // namespace

LevelGrids::LevelGrids(const Area& area)
    : area_(area), plain_(static_cast<std::size_t>(area.width() * area.height())), rich_(plain_) {}

void LevelGrids::paint(std::int64_t column, std::int64_t row, std::uint8_t plain,
                       std::uint8_t rich) {
  if (!area_.holds(column, row)) return;
  keep_stronger(plain_[area_.index_of(column, row)], plain);
  keep_stronger(rich_[area_.index_of(column, row)], rich);
}

bool LevelGrids::is_solid(std::int64_t column, std::int64_t row) const {
  return area_.holds(column, row) && rich_[area_.index_of(column, row)] == FRAMELOCK_SOLID;
}

}  // namespace framelock::maps
