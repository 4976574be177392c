#pragma once

#include <cstdint>
#include <optional>

#include "tools/gba/emulator/target.h"
#include "tools/inspect/debug/debuggee.h"
#include "tools/inspect/debug/frame_trace.h"

namespace framelock::debug {

// Finds where one motion ends. A step passes over the BIOS and over interrupts, so it must be given
// frames in the order of its direction. A backward `continue` may be given them in any order.
class StopFinder {
 public:
  struct Found {
    // Going backward this is -1 if a DMA came before the frame's first instruction.
    std::int64_t index = 0;
    Stop stop;
  };

  // Instructions are read from `code`. Both must outlive it.
  StopFinder(const Motion& motion, const emulator::Target& code) : motion_(motion), code_(code) {}

  // `from` is given only for the frame in which the motion begins.
  std::optional<Found> find(const FrameTrace& trace, std::optional<std::uint32_t> from);

 private:
  using Run = FrameTrace::Run;

  std::optional<Found> first_instruction(const FrameTrace& trace, std::uint32_t from);
  std::optional<Found> last_instruction(const FrameTrace& trace, std::uint32_t from);
  bool can_end_step(const Run& run, std::uint32_t index) const;
  bool ends_interrupt(const Run& run) const;

  const Motion& motion_;
  const emulator::Target& code_;
  int interrupts_entered_ = 0;  // by a step, and not yet left
  bool has_moved_ = false;
};

}  // namespace framelock::debug
