#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <vector>

#include "tools/inspect/debug/debuggee.h"
#include "tools/machines/timeline.h"

namespace framelock::debug {

// What one console did in one video frame. An index is the number of its instructions that came
// before, in that frame.
struct FrameTrace {
  struct Run {
    std::uint32_t end_index() const { return index + size; }
    std::uint32_t address_at(std::uint32_t at) const { return address + (at - index) * width; }

    std::uint32_t index = 0;
    std::uint32_t address = 0;
    std::uint16_t size = 0;
    std::uint16_t width = 0;
  };

  struct Access {
    std::uint32_t index = 0;  // just after it; a DMA goes with the instruction before
    WatchHit hit;
  };

  struct Tick {
    std::uint32_t index = 0;
    std::uint32_t number = 0;  // of those before it
  };

  // Plays the timeline's next frame.
  static FrameTrace record(machines::Timeline& timeline, std::size_t seat,
                           const std::set<Watchpoint>& watchpoints);

  std::uint32_t size() const { return runs.empty() ? 0 : runs.back().end_index(); }

  std::vector<Run> runs;
  // gdb ignores a write that changes nothing, so such a write hits no write watchpoint here.
  std::vector<Access> accesses;
  std::vector<Tick> ticks;
  std::optional<machines::Fault> fault;
  std::optional<emulator::Crash::Kind> crash;  // of this console, in its last instruction
};

}  // namespace framelock::debug
