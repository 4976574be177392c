#pragma once

// These handle packs of any built-in model. The first three models use version 1, from sim/pack.h.

#include <cstddef>
#include <cstdint>
#include <span>

#include "sim/pack.h"

namespace framelock::sim {

inline constexpr std::uint16_t platformer_pack_version = 2;

std::size_t any_pack_size(const Rules& rules);
void write_any_pack(const Pack& pack, std::span<std::uint8_t> out);

// Unless it returns a fault, an Engine may be given the rules.
[[nodiscard]] PackFault read_any_pack(std::span<const std::uint8_t> bytes, Pack& pack);

}  // namespace framelock::sim
