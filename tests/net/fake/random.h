#pragma once

#include <cstddef>
#include <cstdint>
#include <random>
#include <vector>

namespace framelock::testing {

// The same for one seed with every standard library, which the distributions are not.
class Random {
 public:
  explicit Random(std::uint32_t seed) : random_(seed) {}

  // Both ends included.
  std::int64_t between(std::int64_t low, std::int64_t high) {
    return low + static_cast<std::int64_t>(random_() % static_cast<std::uint64_t>(high - low + 1));
  }

  bool chance(int percent) { return between(0, 99) < percent; }

 private:
  std::mt19937 random_;
};

inline std::vector<std::uint8_t> some_bytes(std::size_t count) {
  std::vector<std::uint8_t> bytes(count);
  Random random(1);
  for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(random.between(0, 255));
  return bytes;
}

}  // namespace framelock::testing
