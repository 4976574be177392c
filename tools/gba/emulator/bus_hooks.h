#pragma once

#include <functional>

#include "tools/gba/emulator/mgba.h"
#include "tools/gba/emulator/observer.h"

namespace framelock::emulator {

// Reports every load and store of one console. It must live for as long as that console runs.
class BusHooks : mCPUComponent {
 public:
  using Handler = std::function<void(const BusAccess&)>;

  // It replaces the functions in `bus`.
  BusHooks(ARMCore& cpu, ARMMemory& bus, Handler handler);
  ~BusHooks();
  BusHooks(const BusHooks&) = delete;
  BusHooks& operator=(const BusHooks&) = delete;

 private:
  // Reports the access, and returns mGBA's own functions.
  static const ARMMemory& report(ARMCore* cpu, BusAccess access);
  static void report_ram_reset(ARMCore* cpu);

  template <auto Usual, std::uint32_t Size>
  static std::uint32_t on_load(ARMCore* cpu, std::uint32_t address, int* cycles);
  template <auto Usual, class Number>
  static void on_store(ARMCore* cpu, std::uint32_t address, Number value, int* cycles);
  template <auto Usual, bool IsStore>
  static std::uint32_t on_many(ARMCore* cpu, std::uint32_t base, int mask, LSMDirection direction,
                               int* cycles);

  ARMCore& cpu_;
  ARMMemory usual_;
  Handler handler_;
};

}  // namespace framelock::emulator
