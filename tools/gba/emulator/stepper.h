#pragma once

#include <array>
#include <cstdint>

#include "tools/gba/emulator/cpu_clock.h"
#include "tools/gba/emulator/mgba.h"
#include "tools/gba/emulator/observer.h"

namespace framelock::emulator {

// Runs instructions just as mGBA's own loop does, but counts them and tells an observer of them.
class Stepper {
 public:
  Stepper(ARMCore& cpu, const CpuClock& clock) : cpu_(cpu), clock_(clock) {}

  // The count starts again, with no limit.
  void restart();
  void set_limit(std::uint64_t instructions) { limit_ = instructions; }
  // This includes the instruction that is under way.
  std::uint64_t instructions() const { return instructions_; }

  // Runs up to the next event. Returns false if the limit came first.
  bool run_to_event(Observer& observer) {
    return is_in_thumb(cpu_) ? run<WORD_SIZE_THUMB>(observer) : run<WORD_SIZE_ARM>(observer);
  }

  // The instruction that is under way will be run again, so it does not count.
  void take_back() { is_taken_back_ = true; }

 private:
  template <std::uint32_t Width>
  bool run(Observer& observer);

  ARMCore& cpu_;
  const CpuClock& clock_;
  std::uint64_t instructions_ = 0;
  std::uint64_t limit_ = UINT64_MAX;
  std::uint32_t reported_cycles_ = 0;  // in the clock's running cycles
  bool is_taken_back_ = false;
  std::array<std::uint32_t, InstructionRun::max_size> cycles_{};
};

}  // namespace framelock::emulator
