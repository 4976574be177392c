#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "tools/gba/emulator/target.h"

namespace framelock::symbols {

using emulator::Overlay;
using emulator::Registers;
using emulator::Target;

constexpr std::uint32_t bios_end = 0x4000;
constexpr std::uint32_t ewram_start = 0x0200'0000;
constexpr std::uint32_t cartridge_start = 0x0800'0000;

constexpr bool is_in_rom(std::uint32_t address) { return address - cartridge_start < 0x200'0000; }

// Returns whether a variable can lie at these bytes. Only wild pointers use mirrors, so those fail.
constexpr bool is_mapped(std::uint32_t address, std::uint32_t size) {
  constexpr std::uint32_t whole = 0x100'0000;
  constexpr std::array<std::uint32_t, 15> region_sizes{
      0, 0, 0x4'0000, 0x8000, 0x400, 0x400, 0x1'8000, 0x400, whole, whole, 0, 0, 0, 0, 0x1'0000};
  const std::uint32_t region = address / whole;
  return region < region_sizes.size() && address % whole + size <= region_sizes[region];
}

// Reads up to 8 bytes at any alignment. Returns nothing if they are not mapped.
inline std::optional<std::uint64_t> load(const Target& target, std::uint32_t address,
                                         std::uint32_t size) {
  if (!is_mapped(address, size)) return std::nullopt;
  if ((size == 4 || size <= 2) && (address & (size - 1)) == 0) return target.read(address, size);
  std::uint64_t bytes = 0;
  for (std::uint32_t i = 0; i < size; ++i) {
    bytes |= std::uint64_t{target.read(address + i, 1)} << 8 * i;
  }
  return bytes;
}

}  // namespace framelock::symbols
