#pragma once

#include <algorithm>
#include <cstdint>

#include "sim/core/framelock_core.h"
#include "sim/platformer/tuning.h"

namespace framelock::platformer {

inline constexpr std::int32_t tile = FRAMELOCK_TILE_SIZE * pixel;

// The top is open for this many tiles. A ceiling there keeps a weightless jump from overflowing.
inline constexpr std::int32_t sky_rows = 4096;

// Returns `length / tile` for a length that is not negative. With a plain division GCC 14 sometimes
// calls the library, which on the console is slow and far from the fast memory.
constexpr std::uint32_t whole_tiles_in(std::int32_t length) {
  constexpr int shift = 46;  // exact for 31 bits, as `tile` has 15
  constexpr std::uint64_t reciprocal = (std::uint64_t{1} << shift) / tile + 1;
  return static_cast<std::uint32_t>(static_cast<std::uint32_t>(length) * reciprocal >> shift);
}
static_assert(tile < 1 << 15 && whole_tiles_in(74'565 * tile - 1) == 74'564);

// These return the column or row that holds the unit after `edge`, and the unit before it.
constexpr std::int32_t tile_after(std::int32_t edge) {
  // Counting from above the sky rounds down with no branch, and compiles to one multiplication.
  constexpr std::uint32_t origin = 2 * sky_rows;
  return static_cast<std::int32_t>((static_cast<std::uint32_t>(edge) + origin * tile) / tile -
                                   origin);
}
constexpr std::int32_t tile_before(std::int32_t edge) { return tile_after(edge - 1); }

constexpr std::int32_t sign(std::int32_t value) { return int{value > 0} - int{value < 0}; }
constexpr std::int32_t magnitude(std::int32_t value) { return value < 0 ? -value : value; }
constexpr std::int32_t at_least_zero(std::int32_t value) { return value < 0 ? 0 : value; }

constexpr std::int32_t approach(std::int32_t value, std::int32_t target, std::int32_t step) {
  return value < target ? std::min(value + step, target) : std::max(value - step, target);
}

// `value` must not be negative.
constexpr std::int32_t share_of(std::int32_t value, std::int32_t share) {
  return static_cast<std::int32_t>(static_cast<std::uint32_t>(value * share) / whole_share);
}

struct Spot {
  std::int32_t x;
  std::int32_t y;

  constexpr bool operator==(const Spot&) const = default;
};

// A box includes its left and top edges, and stops just short of the other two.
struct Bounds {
  std::int32_t left;
  std::int32_t top;
  std::int32_t right;
  std::int32_t bottom;

  constexpr bool overlaps(const Bounds& other) const {
    return left < other.right && other.left < right && top < other.bottom && other.top < bottom;
  }

  constexpr Spot feet() const { return {(left + right) >> 1, bottom}; }

  constexpr void shift(std::int32_t dx, std::int32_t dy) {
    *this = {left + dx, top + dy, right + dx, bottom + dy};
  }
};

constexpr Bounds body_at(Spot feet, const Tuning& tuning) {
  const std::int32_t half_width = tuning.body_width * (pixel / 2);
  return {feet.x - half_width, feet.y - tuning.body_height * pixel, feet.x + half_width, feet.y};
}

}  // namespace framelock::platformer
