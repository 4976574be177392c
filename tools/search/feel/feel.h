#pragma once

// These measure how a game feels, by playing it from a standstill on flat ground.

#include <array>
#include <bitset>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "tools/machines/game.h"

namespace framelock::search {

struct Measure {
  enum Index : std::size_t {
    jump_height,
    tap_height,
    apex_frame,
    landing_frame,
    top_speed,
    frames_to_top_speed,
    stop_distance,
    jump_distance,
    dash_distance,
    wall_jump_height,
    wall_jump_distance,
  };

  enum class Unit : std::uint8_t { frames, height, distance, speed };

  std::string_view name;
  Unit unit = Unit::frames;
  int decimals = 0;  // shown to a person
};

// These are in the order of Measure::Index.
inline constexpr std::array<Measure, 11> measures{{
    {"jump_height", Measure::Unit::height, 2},
    {"tap_height", Measure::Unit::height, 2},
    {"apex_frame", Measure::Unit::frames, 0},
    {"landing_frame", Measure::Unit::frames, 0},
    {"top_speed", Measure::Unit::speed, 3},
    {"frames_to_top_speed", Measure::Unit::frames, 0},
    {"stop_distance", Measure::Unit::distance, 2},
    {"jump_distance", Measure::Unit::distance, 2},
    {"dash_distance", Measure::Unit::distance, 2},
    {"wall_jump_height", Measure::Unit::height, 2},
    {"wall_jump_distance", Measure::Unit::distance, 2},
}};

// A measure is empty if its event does not come within a minute, or within the largest level: a
// runner never stops, and a weightless jump never lands. It is also empty if a wall, a ledge
// or a death gets in the way.
using Feel = std::array<std::optional<double>, measures.size()>;

using MeasureSet = std::bitset<measures.size()>;

// Each measure has a unit, such as "px". A column with no scale may count anything, so its unit is
// only named after it.
using Units = std::array<std::string, measures.size()>;
Units units_of(const machines::GamePointer& game);

// Returns every measure except those of moves that the game lacks.
MeasureSet measures_of(const machines::Game& game);

// Measures that are not `wanted` may be left empty, to save time. See flat_floor.h for `game`.
Feel measure_feel(const machines::GamePointer& game, MeasureSet wanted = MeasureSet{}.set());

}  // namespace framelock::search
