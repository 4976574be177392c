#pragma once

// A pack is a level and a tuning as flat, versioned, checksummed bytes. docs/formats.md has the
// layout.

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "sim/rules.h"

namespace framelock::sim {

inline constexpr std::uint16_t pack_version = 1;
inline constexpr std::size_t max_pack_name = 32;  // bytes

// A Pack points into the bytes that it was read from.
struct Pack {
  Rules rules;
  // These label menus and messages. They may hold any bytes but 0, and no digest covers them.
  std::string_view level_name;
  std::string_view tuning_name;
};

enum class PackFault : std::uint8_t { none, not_a_pack, newer, truncated, damaged, invalid_rules };

std::string_view describe(PackFault fault);

// Returns a multiple of 4, so that packs laid end to end stay aligned.
std::size_t pack_size(const Level& level);

// `out` has `pack_size` bytes. Longer names are cut.
void write_pack(const Pack& pack, std::span<std::uint8_t> out);

// Reads the pack at the start of `bytes`, which may come from anywhere. Unless it returns a fault,
// the rules pass `is_valid`.
[[nodiscard]] PackFault read_pack(std::span<const std::uint8_t> bytes, Pack& pack);

// Returns a digest that is equal for packs that play alike.
std::uint32_t pack_digest(const Rules& rules);

}  // namespace framelock::sim
