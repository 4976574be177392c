#pragma once

#include <cstdint>

#include "tools/gba/emulator/iteration_trace.h"
#include "tools/gba/emulator/mgba.h"

namespace framelock::emulator {

// Adds one console's accesses and their effects to a trace. It costs nothing while it is off.
class AccessMonitor : mCPUComponent {
 public:
  explicit AccessMonitor(GBA& gba);
  ~AccessMonitor();
  AccessMonitor(const AccessMonitor&) = delete;
  AccessMonitor& operator=(const AccessMonitor&) = delete;

  void set_on(bool is_on);

  // Returns the functions that serve the CPU's accesses in the end, for other hooks to replace.
  ARMMemory& inner_bus() { return is_on_ ? bus_ : gba_.cpu->memory; }

  IterationTrace trace;

 private:
  static AccessMonitor& of(ARMCore* cpu);

  template <auto Usual, std::uint32_t Size>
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
  void note(std::uint32_t address, std::uint32_t size, std::uint32_t effects);

  GBA& gba_;
  bool is_on_ = false;
  ARMMemory bus_{};
  ARMInterruptHandler traps_;
};

}  // namespace framelock::emulator
