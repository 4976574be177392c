#pragma once

// What a debugger may read of a console.

#include <array>
#include <cstdint>

namespace framelock::emulator {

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
