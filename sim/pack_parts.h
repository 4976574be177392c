#pragma once

// Every version of a pack has these parts.

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "sim/hash.h"
#include "sim/pack.h"

namespace framelock::sim {

inline constexpr std::array<char, 4> pack_magic{'F', 'L', 'P', 'K'};

using PackName = std::array<char, max_pack_name>;

constexpr std::size_t cell_count(const Level& level) {
  return static_cast<std::size_t>(level.width) * static_cast<std::size_t>(level.height);
}

// Returns the checksum of all that follows the magic and the checksum itself.
std::uint32_t pack_checksum(std::span<const std::uint8_t> pack);

inline PackName to_pack_name(std::string_view text) {
  PackName name{};
  std::copy_n(text.begin(), std::min(text.size(), name.size()), name.begin());
  return name;
}

inline std::string_view pack_name_at(const std::uint8_t* bytes) {
  const auto* name = reinterpret_cast<const char*>(bytes);
  return {name, static_cast<std::size_t>(std::find(name, name + max_pack_name, '\0') - name)};
}

}  // namespace framelock::sim
