#pragma once

// What a debugger may read of a console.

#include <array>
#include <cstddef>
#include <cstdint>

namespace framelock::emulator {

inline constexpr std::uint32_t irq_vector = 0x18;

// For each of ARM's conditions, a bit for each value of the flags NZCV under which it is true.
inline constexpr std::array<std::uint16_t, 16> condition_truths = [] {
  constexpr unsigned n = 0xFF00, z = 0xF0F0, c = 0xCCCC, v = 0xAAAA;
  // EQ, CS, MI, VS, HI, GE, GT and AL. Each odd condition is the opposite of the one before.
  constexpr std::array<unsigned, 8> even{z, c, n, v, c & ~z, ~(n ^ v), ~(n ^ v) & ~z, ~0U};
  std::array<std::uint16_t, 16> truths{};
  for (std::size_t i = 0; i < truths.size(); ++i)
    truths[i] = i % 2 == 0 ? even[i / 2] : ~even[i / 2];
  return truths;
}();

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

  // Reads 1, 2 or 4 aligned bytes with no side effect. The BIOS must be readable too.
  virtual std::uint32_t read(std::uint32_t address, std::uint32_t size) const = 0;
  virtual Registers registers() const = 0;

  virtual bool has_loaded(const Overlay& /*overlay*/) const { return true; }
};

}  // namespace framelock::emulator
