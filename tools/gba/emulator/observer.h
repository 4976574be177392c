#pragma once

#include <cstddef>
#include <cstdint>

namespace framelock::emulator {

// A load or a store by the CPU, a DMA or the BIOS. One of many registers is a single access.
struct BusAccess {
  std::uint32_t address = 0;  // the lowest
  std::uint32_t size = 0;     // bytes
  bool is_store = false;
};

// Watches consoles run. It takes no emulated time, so the game cannot tell. It must not throw.
class Observer {
 public:
  virtual ~Observer() = default;

  // Each is called just before the thing happens.
  virtual void on_instruction(std::size_t /*seat*/, std::uint32_t /*address*/) {}
  virtual void on_access(std::size_t /*seat*/, const BusAccess& /*access*/) {}
};

}  // namespace framelock::emulator
