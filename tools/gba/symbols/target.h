#pragma once

#include <array>
#include <cstdint>
#include <optional>

namespace framelock::symbols {

// The registers that each mode of the CPU has to itself.
struct Bank {
  std::uint32_t sp = 0;
  std::uint32_t lr = 0;
  std::uint32_t spsr = 0;
};

struct Registers {
  // r[15] is the address of the next instruction to run, without the pipeline's lead.
  std::array<std::uint32_t, 16> r{};
  std::uint32_t cpsr = 0;  // for its mode and its Thumb bit
  std::uint32_t spsr = 0;
  // The bank of the current mode is not read.
  Bank system;
  Bank irq;
  Bank supervisor;
};

// A section that shares its addresses with others. The game copies it there when it needs it.
struct Overlay {
  std::uint32_t address = 0;
  std::uint32_t size = 0;
  std::uint32_t load_address = 0;  // of its image; 0 if it has none

  bool overlaps(const Overlay& other) const {
    return address < other.address + other.size && other.address < address + size;
  }
  bool operator==(const Overlay&) const = default;
};

// A stopped console.
class Target {
 public:
  virtual ~Target() = default;

  // 1, 2 or 4 bytes, aligned to their size, with no side effect. The BIOS must be readable too.
  virtual std::uint32_t read(std::uint32_t address, std::uint32_t size) const = 0;
  virtual Registers registers() const = 0;

  virtual bool has_loaded(const Overlay& /*overlay*/) const { return true; }
};

constexpr std::uint32_t bios_end = 0x4000;
constexpr std::uint32_t ewram_start = 0x0200'0000;
constexpr std::uint32_t cartridge_start = 0x0800'0000;

// Whether these bytes lie where a variable can. Mirrors do not count: only wild pointers use them.
constexpr bool is_mapped(std::uint32_t address, std::uint32_t size) {
  constexpr std::uint32_t whole = 0x100'0000;
  constexpr std::array<std::uint32_t, 15> region_sizes{
      0, 0, 0x4'0000, 0x8000, 0x400, 0x400, 0x1'8000, 0x400, whole, whole, 0, 0, 0, 0, 0x1'0000};
  const std::uint32_t region = address / whole;
  return region < region_sizes.size() && address % whole + size <= region_sizes[region];
}

// Up to 8 bytes at any alignment, or none where they are not mapped.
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
