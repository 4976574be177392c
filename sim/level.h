#pragma once

#include <cstdint>

namespace framelock::sim {

inline constexpr std::int32_t tile_size = 8;          // pixels
inline constexpr std::int32_t max_level_side = 4096;  // tiles
inline constexpr std::int32_t max_level_tiles = 1'000'000;

// The top is open for this many tiles. A ceiling there keeps a weightless jump from overflowing.
inline constexpr std::int32_t sky_rows = 4096;

// A cell of a level holds one of these. They are bits so that a sweep can gather what it meets.
enum class Tile : std::uint8_t {
  empty = 0,
  solid = 1,
  one_way = 2,
  hazard = 4,
  goal = 8,
  pen = 16,
};

constexpr Tile operator|(Tile a, Tile b) {
  return static_cast<Tile>(static_cast<unsigned>(a) | static_cast<unsigned>(b));
}

constexpr bool any_of(Tile set, Tile wanted) {
  return (static_cast<unsigned>(set) & static_cast<unsigned>(wanted)) != 0;
}

// A Level is a view of tiles that live elsewhere: in a pack, in ROM or in the caller's array.
struct Level {
  const std::uint8_t* cells = nullptr;  // a Tile each, row by row from the top left
  std::int32_t width = 0;               // tiles
  std::int32_t height = 0;

  // Beyond the sides all is wall. Above and below all is empty, up to the ceiling of the sky.
  constexpr Tile at(std::int32_t column, std::int32_t row) const {
    if (column < 0 || column >= width || row < -sky_rows) return Tile::solid;
    if (row < 0 || row >= height) return Tile::empty;
    return static_cast<Tile>(cells[row * width + column]);
  }
};

constexpr bool is_allowed_size(std::int64_t width, std::int64_t height) {
  return width >= 1 && width <= max_level_side && height >= 1 && height <= max_level_side &&
         width * height <= max_level_tiles;
}

}  // namespace framelock::sim
