#pragma once

// Values are stored as they lie in memory, which the core asserts to be little-endian.

#include <cstdint>
#include <cstring>
#include <span>

namespace framelock::sim {

template <class T>
std::span<const std::uint8_t, sizeof(T)> bytes_of(const T& value) {
  return std::span<const std::uint8_t, sizeof(T)>{reinterpret_cast<const std::uint8_t*>(&value),
                                                  sizeof(T)};
}

// Moves a value off the front of `bytes`. Returns false if there are too few bytes.
template <class T>
[[nodiscard]] bool take(std::span<const std::uint8_t>& bytes, T& value) {
  if (bytes.size() < sizeof value) return false;
  std::memcpy(&value, bytes.data(), sizeof value);
  bytes = bytes.subspan(sizeof value);
  return true;
}

}  // namespace framelock::sim
