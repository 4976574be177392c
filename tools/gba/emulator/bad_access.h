#pragma once

#include <array>
#include <cstdint>

namespace framelock::emulator {

enum class Accesses : std::uint8_t { all, stores };

// A load or a store that the hardware ignores.
struct BadAccess {
  std::uint32_t address = 0;
  std::uint32_t size = 0;  // bytes
  bool is_store = false;
  // The instruction to blame. For a DMA it is the one that enabled it, and for the BIOS the SWI.
  std::uint32_t pc = 0;
  std::uint32_t lr = 0;  // at that instruction, which names the caller of memcpy and the like
  std::array<std::uint32_t, 24> stack{};  // its top words, among which such a function saves lr

  bool operator==(const BadAccess&) const = default;
};

}  // namespace framelock::emulator
