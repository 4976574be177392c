#pragma once

#include <array>
#include <cstdint>

namespace framelock::emulator {

// What the CPU has done in one iteration of a loop. All members are words, so it has no padding.
struct IterationTrace {
  enum Effect : std::uint32_t {
    reads_status = 1 << 0,    // of the display, a timer, a DMA, a port, the keys or the interrupts
    reads_unsteady = 1 << 1,  // something that may change between events, or by being read
    stores = 1 << 2,
    changes_scratch = 1 << 3,  // the stack below `stack_top`
    changes_ram = 1 << 4,      // any other work RAM
    acts = 1 << 5,             // stores outside work RAM, calls the BIOS or changes the CPU's mode
  };

  // A load or a store of many registers is one access for each.
  struct Access {
    std::uint32_t pc = 0;
    std::uint32_t address = 0;
    std::uint32_t size = 0;
    std::uint32_t effects = 0;
  };

  // Instructions in a row, up to a jump. mGBA does not say where a jump comes from, but the two
  // opcodes that follow it are still in the pipeline.
  struct Run {
    std::uint32_t start = 0;
    std::uint32_t is_thumb = 0;
    std::array<std::uint32_t, 2> opcodes_after{};
  };

  bool has(std::uint32_t any_effect) const { return (effects & any_effect) != 0; }

  std::uint32_t stack_top = 0;
  std::uint32_t effects = 0;
  std::uint32_t sum_of_store_addresses = 0;
  std::uint32_t access_count = 0;  // which may be more than are kept
  std::uint32_t run_count = 0;
  std::array<Access, 48> accesses{};
  std::array<Run, 24> runs{};
};

}  // namespace framelock::emulator
