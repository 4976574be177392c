#pragma once

#include <cstdint>

#include "tools/gba/emulator/mgba.h"

namespace framelock::emulator {

// What some instructions have done, apart from their work on the registers.
struct Effects {
  enum Flag : std::uint32_t {
    reads_status = 1 << 0,     // of the display, a timer, a DMA, the link port or the interrupts
    reads_unsteady = 1 << 1,   // something that may change between events, or by being read
    changes_scratch = 1 << 2,  // the stack below `stack_top`
    changes_ram = 1 << 3,      // any other work RAM
    acts = 1 << 4,             // stores outside work RAM, calls the BIOS or changes the CPU's mode
  };

  bool has(std::uint32_t any) const { return (flags & any) != 0; }

  std::uint32_t stack_top = 0;
  std::uint32_t flags = 0;
  std::uint32_t sum_of_store_addresses = 0;
};

// Gathers the effects of one console's instructions. It costs nothing while it is off.
class AccessMonitor : mCPUComponent {
 public:
  explicit AccessMonitor(GBA& gba);
  ~AccessMonitor();
  AccessMonitor(const AccessMonitor&) = delete;
  AccessMonitor& operator=(const AccessMonitor&) = delete;

  void set_on(bool is_on);

  // Returns the functions that serve the CPU's accesses in the end, for other hooks to replace.
  ARMMemory& inner_bus() { return is_on_ ? bus_ : gba_.cpu->memory; }

  Effects effects;

 private:
  static AccessMonitor& of(ARMCore* cpu);

  template <auto Usual>
  static std::uint32_t load(ARMCore* cpu, std::uint32_t address, int* cycles);
  static std::uint32_t load_many(ARMCore* cpu, std::uint32_t base, int mask, LSMDirection direction,
                                 int* cycles);
  template <auto Usual, class Number>
  static void store(ARMCore* cpu, std::uint32_t address, Number value, int* cycles);
  static std::uint32_t store_many(ARMCore* cpu, std::uint32_t base, int mask,
                                  LSMDirection direction, int* cycles);
  template <auto Usual, class... Arguments>
  static void trap(ARMCore* cpu, Arguments... arguments);

  template <class Number>
  void note_store(std::uint32_t address, Number value);

  GBA& gba_;
  bool is_on_ = false;
  ARMMemory bus_{};
  ARMInterruptHandler traps_;
};

}  // namespace framelock::emulator
