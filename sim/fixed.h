#pragma once

#include <compare>
#include <cstdint>

namespace framelock::sim {

// A Fixed counts units of 1/Scale pixel.
template <std::int32_t Scale>
struct Fixed {
  static constexpr std::int32_t scale = Scale;

  std::int32_t raw = 0;

  static constexpr Fixed pixels(std::int32_t count) { return {count * Scale}; }

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads the comparison with 0 inside.
  constexpr auto operator<=>(const Fixed&) const = default;
  constexpr Fixed operator-() const { return {-raw}; }
  constexpr Fixed operator+(Fixed other) const { return {raw + other.raw}; }
  constexpr Fixed operator-(Fixed other) const { return {raw - other.raw}; }
  constexpr Fixed operator*(std::int32_t factor) const { return {raw * factor}; }
  constexpr Fixed& operator+=(Fixed other) { return *this = *this + other; }

  // Truncates toward zero, so that coasting stops in the same distance both ways.
  constexpr Fixed operator*(Fixed factor) const { return {raw * factor.raw / Scale}; }

  constexpr int sign() const { return (raw > 0) - (raw < 0); }
  constexpr Fixed abs() const { return {raw < 0 ? -raw : raw}; }
};

}  // namespace framelock::sim
