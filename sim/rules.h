#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "sim/level.h"
#include "sim/pad.h"
#include "sim/tuning.h"

namespace framelock::sim {

// A point counts units of 1/scale pixel of the tuning's model.
struct Point {
  std::int32_t x = 0;
  std::int32_t y = 0;

  constexpr bool operator==(const Point&) const = default;
};

// The rules are all that stays the same throughout a game.
struct Rules {
  Level level;
  Tuning tuning;
  std::array<Point, max_players> starts{};     // the feet
  std::span<const std::uint8_t> objects = {};  // only `platformer` has any
};

// Returns whether the core may be given these rules. Valid rules cause no undefined behaviour.
bool is_valid(const Rules& rules);

// Returns whether a body with its feet here is in the level and clear of solids, hazards and goals.
bool can_start_at(Point feet, const Level& level, const Model& model);

// Returns the nearest place to start within half a tile sideways and one tile up or down. A start
// marker is one tile, so a wider or taller body may not fit exactly on it.
std::optional<Point> nearest_start(Point feet, const Level& level, const Model& model);

// Returns every kind of tile that a body with its feet here overlaps.
Tile tiles_under(Point feet, const Level& level, const Model& model);

// These identify content: equal levels and equal tunings have equal digests, whatever their files.
std::uint32_t level_digest(const Rules& rules);  // all but the tuning
std::uint32_t tuning_digest(const Tuning& tuning);

}  // namespace framelock::sim
