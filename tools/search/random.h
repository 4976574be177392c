#pragma once

#include <cstdint>
#include <random>

namespace framelock::search {

// Gives the same numbers on every computer, which the standard's distributions do not promise.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  // Returns a number from 0 to `sides` - 1.
  std::uint32_t roll(std::uint64_t sides) { return static_cast<std::uint32_t>(engine_() % sides); }

  // Returns a number from -1 up to 1.
  double signed_fraction() { return static_cast<double>(engine_() >> 11) * 0x1p-52 - 1; }

 private:
  std::mt19937_64 engine_;
};

}  // namespace framelock::search
