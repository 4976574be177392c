#pragma once

// A search keeps one state from each cell of the state space. A grain is the size of those cells.

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "sim/world.h"

namespace framelock::workbench {

struct Grain {
  // Powers of two: of a pixel, and of a pixel a frame.
  struct Size {
    int position = 0;
    int speed = 0;
  };

  static constexpr int finest = -31;

  Size air;
  Size ground;                   // finer, because where a jump starts decides where it ends
  std::uint32_t air_stride = 1;  // frames between changes of buttons

  // Then a cell is one state, and a search that runs out of them has tried everything.
  constexpr bool is_exact() const { return air.position == finest; }
};

// From the coarsest to the exact.
inline constexpr std::array<Grain, 6> grains{{
    {.air = {3, 0}, .ground = {1, -1}, .air_stride = 6},
    {.air = {2, -1}, .ground = {0, -2}, .air_stride = 4},
    {.air = {1, -1}, .ground = {-1, -3}, .air_stride = 2},
    {.air = {0, -2}, .ground = {-2, -4}, .air_stride = 1},
    {.air = {-2, -4}, .ground = {-4, -6}, .air_stride = 1},
    {.air = {Grain::finest, Grain::finest}, .ground = {Grain::finest, Grain::finest}},
}};

constexpr bool can_take_off(const sim::Player& player) {
  return player.on_ground || player.coyote_timer > 0;
}

// It leaves out what no model reads back into its motion: the animation, and buttons other than A.
struct Cell {
  std::array<std::uint64_t, 3> words{};

  bool operator==(const Cell&) const = default;

  std::uint32_t hash() const {
    std::uint64_t mixed = 0;
    for (const std::uint64_t word : words) {
      mixed = (mixed ^ mixed >> 29 ^ word) * 0x9E3779B97F4A7C15U;
    }
    return static_cast<std::uint32_t>((mixed ^ mixed >> 32) * 0xD6E8FEB86659FD93U >> 32);
  }
};

// A grain in one model's unit.
class Grid {
 public:
  Grid(const Grain& grain, std::int32_t scale)
      : air_(shifts(grain.air, scale)),
        ground_(shifts(grain.ground, scale)),
        is_exact_(grain.is_exact()) {}

  Cell cell_of(const sim::Player& player) const {
    const Grain::Size shift = can_take_off(player) ? ground_ : air_;
    return {{pair(player.x >> shift.position, player.y >> shift.position),
             pair(player.vx >> shift.speed, player.vy >> shift.speed), flags_and_timers(player)}};
  }

 private:
  static Grain::Size shifts(Grain::Size size, std::int32_t scale) {
    const int pixel = static_cast<int>(std::bit_width(static_cast<std::uint32_t>(scale))) - 1;
    return {std::max(pixel + size.position, 0), std::max(pixel + size.speed, 0)};
  }

  static std::uint64_t pair(std::int32_t high, std::int32_t low) {
    return std::uint64_t{static_cast<std::uint32_t>(high)} << 32 | static_cast<std::uint32_t>(low);
  }

  std::uint64_t flags_and_timers(const sim::Player& player) const {
    std::uint64_t word = 0;
    const auto add = [&word](unsigned value, int bits) { word = word << bits | value; };
    add(static_cast<unsigned>(player.status), 2);
    add(player.respawn_timer, 8);
    add(std::min<unsigned>(player.deaths, 15), 4);
    add(player.on_ground, 1);
    add(player.buttons.held(sim::Button::a), 1);
    add(player.jump_counter, 8);
    if (is_exact_) {
      add(player.facing == sim::Facing::left, 1);
      add(player.coyote_timer, 8);
      add(player.buffer_timer, 8);
      add(player.hold_frames, 16);
    } else {
      add(player.coyote_timer > 0, 1);
      // A speed that is still building up is too small for the grain to tell from a coast.
      add(player.on_ground ? 0 : player.buttons.direction() + 1, 2);
    }
    return word;
  }

  Grain::Size air_;
  Grain::Size ground_;
  bool is_exact_;
};

}  // namespace framelock::workbench
