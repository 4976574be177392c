#pragma once

#include <array>
#include <cstdint>

#include "tools/gba/emulator/access_monitor.h"
#include "tools/gba/emulator/cpu_clock.h"
#include "tools/gba/emulator/mgba.h"
#include "tools/gba/emulator/snapshot.h"

namespace framelock::emulator {

// Finds the loops that only wait, as for the vertical blank, counts their cycles, and skips them.
//
// Now and then it takes the target of a jump for the head of a loop, and watches each iteration
// that starts there. It remembers the heads of the loops that waited, and watches those at once.
// All this follows from the instructions alone, so events and skipping change no count.
//
// A loop waits if an iteration changes nothing, or if `has_conditions_of_wait` says so.
//
// If an iteration leaves the CPU and all memory as it found them, and reads nothing that time alone
// changes, then so does each iteration until the next event. Those are skipped by adding their
// cycles, so the game cannot tell.
class BusyWaitDetector {
 public:
  BusyWaitDetector(GBA& gba, const CpuClock& clock) : gba_(gba), clock_(clock), monitor_(gba) {}

  // Call this before the CPU runs on, since an event or the host may have changed what it reads.
  void before_running(bool may_skip) {
    may_skip_ = may_skip;
    is_iteration_undisturbed_ = false;
  }

  // Count each jump, and then note it if it is wanted.
  void count_jump() { --state_.jumps_to_ignore; }
  bool wants_jump(std::uint32_t address) const {
    return state_.jumps_to_ignore < 0 || is_known_head(address) || address == state_.interrupted_at;
  }
  void note_jump(std::uint32_t address);
  // Notes the jump and returns true, if it ends an iteration of a wait that is no longer traced.
  bool try_note_untraced_iteration(std::uint32_t address);

  // The count wraps, so only differences mean anything.
  std::uint32_t waited_cycles() const { return state_.waited_cycles; }

  ARMMemory& inner_bus() { return monitor_.inner_bus(); }

  void save(Bytes& snapshot) const;
  void load(ByteView& snapshot);

 private:
  static constexpr std::uint32_t nowhere = 1;  // no jump goes to an odd address
  static constexpr std::uint32_t slots = 64;
  // A wait for a timer cannot be skipped, and tracing all of its iterations would slow it.
  static constexpr std::uint32_t max_traced_waits = 4;
  // A multiplication's time depends on its operands.
  static constexpr std::uint32_t max_extra_cycles = 16;

  // The CPU as it jumps to the head. The pipeline and the last jump tell which instruction
  // jumps. mGBA halts at every second iteration of the idle loop that it knows of in some games.
  using Arrival = std::array<std::uint32_t, sizeof(ARMRegisterFile) / 4 + 4>;

  // Iterations with the same path are taken to run the same instructions.
  struct Path {
    std::uint32_t sum_of_jump_targets = 0;
    std::uint32_t sum_of_store_addresses = 0;
    bool operator==(const Path&) const = default;
  };

  struct Loop {
    std::uint32_t head = nowhere;
    std::uint32_t has_waited = 0;
    // These count iterations in a row.
    std::uint32_t busy_iterations = 0;
    std::uint32_t unskippable_waits = 0;
    // These are of the last whole iteration.
    std::uint32_t period = 0;
    Path path;
    Arrival arrival{};
  };

  struct Iteration {
    std::uint32_t start = 0;  // in running cycles
    std::uint32_t sum_of_jump_targets = 0;
    std::uint32_t other_head = nowhere;  // the last known one that it has passed
    std::uint32_t is_resumed = 0;        // after an interrupt
  };

  struct State {
    std::int32_t jumps_to_ignore = 0;
    std::uint32_t interrupted_at = nowhere;
    std::uint32_t waited_cycles = 0;
    std::uint32_t random = 1;
    Loop loop;
    Iteration iteration;
    Loop interrupted_loop;
    std::array<std::uint32_t, slots> known_heads{};
    // For each known head, this counts the watches in a row that found no wait.
    std::array<std::uint32_t, slots> failed_watches{};
  };

  static std::uint32_t slot_of(std::uint32_t address) { return address / 2 % slots; }
  bool is_known_head(std::uint32_t address) const {
    return state_.known_heads[slot_of(address)] == address;
  }

  bool traces_accesses() const;
  Arrival arrival() const;
  void watch(std::uint32_t head);
  void resume(std::uint32_t address);
  void begin_iteration(std::uint32_t address);
  void trace_run_start(std::uint32_t address);
  void trace_run_end();
  void end_partial_iteration();
  void end_iteration();
  bool is_changing_wait(const Path& path, const Arrival& now) const;
  void skip_iterations(std::uint32_t period);
  void enter_bios(std::uint32_t address);
  void give_up();
  void stop_watching();

  GBA& gba_;
  const CpuClock& clock_;
  State state_;
  AccessMonitor monitor_;
  bool may_skip_ = false;
  bool is_iteration_undisturbed_ = false;
};

// This is the whole cost of each iteration of a wait for a timer, so it calls nothing.
inline bool BusyWaitDetector::try_note_untraced_iteration(std::uint32_t address) {
  const Loop& loop = state_.loop;
  Iteration& iteration = state_.iteration;
  if (address != loop.head || loop.unskippable_waits < max_traced_waits ||
      iteration.is_resumed != 0 || iteration.sum_of_jump_targets != loop.path.sum_of_jump_targets)
    return false;
  const std::uint32_t period = clock_.running_cycles() - iteration.start;
  if (period > loop.period + max_extra_cycles) return false;
  state_.waited_cycles += period;
  state_.jumps_to_ignore = 0;
  iteration = {.start = iteration.start + period};
  monitor_.trace.run_count = 1;
  return true;
}

}  // namespace framelock::emulator
