#pragma once

// These fast hashes are for tables in memory. They differ between builds, so never store one.

#include <bit>
#include <cstdint>
#include <span>
#include <string_view>

namespace framelock {

inline std::uint64_t hash_of(std::span<const std::uint8_t> bytes) {
  return std::hash<std::string_view>{}({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

constexpr std::uint64_t mix_hash(std::uint64_t hash, std::uint64_t more) {
  return (std::rotl(hash, 23) ^ more) * 0x9E3779B97F4A7C15U;
}

}  // namespace framelock
