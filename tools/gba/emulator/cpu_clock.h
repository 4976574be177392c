#pragma once

#include <cstdint>

#include "tools/gba/emulator/mgba.h"
#include "tools/gba/emulator/snapshot.h"

namespace framelock::emulator {

// Counts the cycles in which one console's CPU runs instructions, and those in which it is halted.
// In the rest a DMA stalls it. The counts wrap, so only differences mean anything.
class CpuClock : mCPUComponent {
 public:
  explicit CpuClock(GBA& gba);
  ~CpuClock();
  CpuClock(const CpuClock&) = delete;
  CpuClock& operator=(const CpuClock&) = delete;

  // This is for a hook to call, while the CPU runs or takes an interrupt.
  std::uint32_t running_cycles() const { return running_cycles_ + gba_.cpu->cycles; }

  // This also counts the time to take an interrupt when another event comes before its handler.
  std::uint32_t executed_cycles() const {
    return running_cycles_ + absorbed_cycles_ + cycles_since_event();
  }
  std::uint32_t halted_cycles() const;
  std::uint32_t all_cycles() const;

  void save(Bytes& snapshot) const;
  void load(ByteView& snapshot);

 private:
  std::uint32_t cycles_since_event() const;

  static CpuClock& of(ARMCore* cpu);
  static void on_events(ARMCore* cpu);
  static void on_interrupt(mTiming* timing, void* board, std::uint32_t cycles_late);

  GBA& gba_;
  decltype(ARMInterruptHandler::processEvents) process_events_;
  decltype(mTimingEvent::callback) interrupt_;
  std::uint32_t running_cycles_ = 0;  // up to the last event
  std::uint32_t halted_cycles_ = 0;   // up to the end of the last halt
  std::uint32_t halt_start_ = 0;
  bool is_halted_ = false;
  // These are not saved, as only an observer's differences depend on them.
  std::uint32_t entry_cycles_ = 0;  // of an interrupt, while events are processed
  std::uint32_t absorbed_cycles_ = 0;
};

}  // namespace framelock::emulator
