#pragma once

// Snapshots never leave the process that made them, so plain structs go in as their bytes.

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <type_traits>
#include <vector>

namespace framelock::emulator {

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;

template <class Plain>
void put_all(Bytes& bytes, std::span<const Plain> values) {
  static_assert(std::is_trivially_copyable_v<Plain>);
  const auto* first = reinterpret_cast<const std::uint8_t*>(values.data());
  bytes.insert(bytes.end(), first, first + values.size_bytes());
}

template <class... Plain>
void put(Bytes& bytes, const Plain&... values) {
  (put_all(bytes, std::span<const Plain>(&values, 1)), ...);
}

// These remove what they take from the front of `bytes`.
template <class Plain>
void take_all(ByteView& bytes, std::span<Plain> values) {
  static_assert(std::is_trivially_copyable_v<Plain>);
  if (values.empty()) return;
  std::memcpy(values.data(), bytes.data(), values.size_bytes());
  bytes = bytes.subspan(values.size_bytes());
}

template <class... Plain>
void take(ByteView& bytes, Plain&... values) {
  (take_all(bytes, std::span<Plain>(&values, 1)), ...);
}

// A vector is stored with its length.
template <class Plain>
void put_vector(Bytes& bytes, const std::vector<Plain>& values) {
  put(bytes, values.size());
  put_all<Plain>(bytes, values);
}

template <class Plain>
void take_vector(ByteView& bytes, std::vector<Plain>& values) {
  std::size_t size = 0;
  take(bytes, size);
  values.resize(size);
  take_all<Plain>(bytes, values);
}

// Appends the parts of `snapshot` that differ from `base`. Two moments of one level mostly differ
// in a few of a console's 400 KB.
void put_difference(Bytes& bytes, ByteView snapshot, ByteView base);

// Rebuilds `snapshot` from `base` and the difference.
void take_difference(ByteView& bytes, Bytes& snapshot, ByteView base);

}  // namespace framelock::emulator
