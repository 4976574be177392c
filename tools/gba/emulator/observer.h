#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

namespace framelock::emulator {

// Instructions that have just run in a row. A jump ends them, and so may an event.
struct InstructionRun {
  static constexpr std::size_t max_size = 64;

  std::uint32_t size() const { return static_cast<std::uint32_t>(cycles.size()); }
  std::uint32_t address(std::uint32_t index) const { return start + index * width; }
  std::uint32_t end() const { return address(size()); }
  bool jumps() const { return next != end(); }

  std::uint32_t start = 0;
  std::uint32_t width = 0;  // of each, in bytes
  // There is one for each instruction. The first of an interrupt includes the time to take it.
  std::span<const std::uint32_t> cycles;
  std::uint64_t skipped = 0;  // a bit for each ARM instruction whose condition was false
  std::uint32_t next = 0;     // where the last one led, though an interrupt may come first
  std::uint32_t link = 0;     // lr, after the last one
};

// Returns the first address of RAM or video memory that has the same byte.
std::uint32_t without_mirror(std::uint32_t address);

// A load or a store by the CPU, a DMA or the BIOS. One of many registers is a single access.
struct BusAccess {
  std::uint32_t address = 0;  // the lowest, with mirrors folded
  std::uint32_t size = 0;     // bytes
  bool is_store = false;
  std::optional<std::uint8_t> dma_channel = {};

  bool overlaps(std::uint32_t first, std::uint32_t bytes) const {
    return address < std::uint64_t{first} + bytes && first < std::uint64_t{address} + size;
  }
};

// Watches one console run. It takes no emulated time, so the game cannot tell. It must not throw.
class Observer {
 public:
  // Each of these slows the console.
  struct Needs {
    bool runs = false;
    bool accesses = false;
    bool every_iteration = false;  // of a loop that only waits, most of which are otherwise skipped
  };

  virtual ~Observer() = default;

  virtual Needs needs() const = 0;
  virtual void on_run(const InstructionRun& /*run*/) {}
  // This is called just before the access, and so before `on_run` tells of its instruction.
  virtual void on_access(const BusAccess& /*access*/) {}
};

}  // namespace framelock::emulator
