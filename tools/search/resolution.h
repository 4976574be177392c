#pragma once

// A search keeps one state from each cell of the state space. A resolution is the size of those
// cells.

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <string_view>

namespace framelock::search {

struct Resolution {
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
inline constexpr std::array<Resolution, 6> resolutions{{
    {.air = {3, 0}, .ground = {1, -1}, .air_stride = 6},
    {.air = {2, -1}, .ground = {0, -2}, .air_stride = 4},
    {.air = {1, -1}, .ground = {-1, -3}, .air_stride = 2},
    {.air = {0, -2}, .ground = {-2, -4}, .air_stride = 1},
    {.air = {-2, -4}, .ground = {-4, -6}, .air_stride = 1},
    {.air = {Resolution::finest, Resolution::finest},
     .ground = {Resolution::finest, Resolution::finest}},
}};

struct StateCell {
  std::array<std::uint64_t, 3> words{};

  bool operator==(const StateCell&) const = default;

  std::uint32_t hash() const {
    std::uint64_t mixed = 0;
    for (const std::uint64_t word : words) {
      mixed = (mixed ^ mixed >> 29 ^ word) * 0x9E3779B97F4A7C15U;
    }
    return static_cast<std::uint32_t>((mixed ^ mixed >> 32) * 0xD6E8FEB86659FD93U >> 32);
  }
};

}  // namespace framelock::search
