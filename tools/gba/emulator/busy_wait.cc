#include "tools/gba/emulator/busy_wait.h"

#include <cstring>
#include <random>
#include <utility>

#include "tools/gba/emulator/hardware.h"
#include "tools/gba/emulator/loop_conditions.h"

namespace framelock::emulator {
namespace {

// The first iterations may still bring an old value up to date, in a register or on the stack.
constexpr std::uint32_t max_busy_iterations = 3;
// A wait may be over as soon as it begins.
constexpr std::uint32_t max_failed_watches = 8;
// Watching slows a CPU that has work to do. A new wait counts as busy until it is watched.
constexpr std::uint32_t min_jumps_between_watches = 128;

}  // namespace

bool BusyWaitDetector::traces_accesses() const {
  return state_.loop.head != nowhere && state_.loop.unskippable_waits < max_traced_waits;
}

void BusyWaitDetector::note_jump(std::uint32_t address) {
  if (try_note_untraced_iteration(address)) return;
  state_.jumps_to_ignore = 0;
  if (address == state_.loop.head) {
    if (state_.iteration.is_resumed != 0) return end_partial_iteration();
    return traces_accesses() ? end_iteration() : watch(address);
  }
  if (address < SIZE_BIOS) return enter_bios(address);
  if (address == state_.interrupted_at) return resume(address);
  const bool is_in_other_wait =
      is_known_head(address) && std::exchange(state_.iteration.other_head, address) == address;
  if (state_.loop.head == nowhere || is_in_other_wait) return watch(address);
  const IterationTrace& trace = monitor_.trace;
  if (trace.run_count == trace.runs.size() || trace.has(IterationTrace::acts)) return give_up();
  state_.iteration.sum_of_jump_targets += address;
  trace_run_end();
  trace_run_start(address);
}

BusyWaitDetector::Arrival BusyWaitDetector::arrival() const {
  const ARMCore& cpu = *gba_.cpu;
  Arrival words;
  std::memcpy(words.data(), &cpu.regs, sizeof cpu.regs);
  std::memcpy(&words[sizeof cpu.regs / 4], cpu.prefetch, sizeof cpu.prefetch);
  words.end()[-2] = gba_.lastJump;
  words.back() = gba_.haltPending ? 1 : 0;
  return words;
}

void BusyWaitDetector::watch(std::uint32_t head) {
  state_.loop = {.head = head, .arrival = arrival()};
  monitor_.set_on(true);
  begin_iteration(head);
}

void BusyWaitDetector::resume(std::uint32_t address) {
  state_.interrupted_at = nowhere;
  state_.loop = state_.interrupted_loop;
  monitor_.set_on(traces_accesses());
  begin_iteration(address);
  state_.iteration.is_resumed = 1;
}

void BusyWaitDetector::begin_iteration(std::uint32_t address) {
  state_.iteration = {.start = clock_.running_cycles()};
  IterationTrace& trace = monitor_.trace;
  trace.stack_top = state_.loop.arrival[ARM_SP];
  trace.effects = trace.sum_of_store_addresses = trace.access_count = trace.run_count = 0;
  trace_run_start(address);
  is_iteration_undisturbed_ = true;
}

void BusyWaitDetector::trace_run_start(std::uint32_t address) {
  IterationTrace::Run& run = monitor_.trace.runs[monitor_.trace.run_count++];
  run.start = address;
  run.is_thumb = gba_.cpu->cpsr.t;
}

void BusyWaitDetector::trace_run_end() {
  monitor_.trace.runs[monitor_.trace.run_count - 1].opcodes_after =
      std::to_array(gba_.cpu->prefetch);
}

// This is the rest of an iteration that an interrupt broke into.
void BusyWaitDetector::end_partial_iteration() {
  const std::uint32_t cycles = clock_.running_cycles() - state_.iteration.start;
  if (cycles > state_.loop.period + max_extra_cycles) return watch(state_.loop.head);
  state_.waited_cycles += cycles;
  state_.loop.arrival = arrival();
  begin_iteration(state_.loop.head);
}

void BusyWaitDetector::end_iteration() {
  const std::uint32_t period = clock_.running_cycles() - state_.iteration.start;
  Loop& loop = state_.loop;
  const IterationTrace& trace = monitor_.trace;
  trace_run_end();
  const Arrival now = arrival();
  const Path path{state_.iteration.sum_of_jump_targets, trace.sum_of_store_addresses};
  const bool is_unchanged = now == loop.arrival && !trace.has(IterationTrace::changes_ram);
  if (!trace.has(IterationTrace::acts) &&
      (is_unchanged || (period <= cycles_per_line && is_changing_wait(path, now)))) {
    state_.waited_cycles += period;
    state_.known_heads[slot_of(loop.head)] = loop.head;
    state_.failed_watches[slot_of(loop.head)] = 0;
    const bool repeats =
        is_unchanged && period == loop.period &&
        !trace.has(IterationTrace::reads_unsteady | IterationTrace::changes_scratch);
    if (repeats && is_iteration_undisturbed_ && may_skip_) skip_iterations(period);
    loop.has_waited = 1;
    loop.busy_iterations = 0;
    loop.unskippable_waits = repeats ? 0 : loop.unskippable_waits + 1;
    monitor_.set_on(traces_accesses());
  } else {
    loop.unskippable_waits = 0;
    if (++loop.busy_iterations == max_busy_iterations) return give_up();
  }
  loop.period = period;
  loop.path = path;
  loop.arrival = now;
  begin_iteration(loop.head);
}

// A loop that works its way through memory is busy, whatever it tests.
bool BusyWaitDetector::is_changing_wait(const Path& path, const Arrival& now) const {
  const Loop& loop = state_.loop;
  if (path != loop.path || monitor_.trace.access_count == 0) return false;
  if (loop.has_waited != 0 && loop.busy_iterations == 0) return true;
  // Following the values is slow, so it is done once, for the last iteration that a loop is given.
  if (loop.busy_iterations + 1 < max_busy_iterations) return false;
  std::uint32_t changed_registers = 0;
  for (int i = 0; i <= ARM_CPSR; ++i) changed_registers |= now[i] != loop.arrival[i] ? 1U << i : 0;
  return has_conditions_of_wait(*gba_.cpu, monitor_.trace, changed_registers);
}

// The jump that is under way must still begin before the event.
void BusyWaitDetector::skip_iterations(std::uint32_t period) {
  ARMCore& cpu = *gba_.cpu;
  if (cpu.cycles >= cpu.nextEvent) return;
  const std::uint32_t cycles = (cpu.nextEvent - cpu.cycles - 1) / period * period;
  cpu.cycles += static_cast<std::int32_t>(cycles);
  state_.waited_cycles += cycles;
}

// An interrupt is no part of a wait, which goes on when the handler returns.
void BusyWaitDetector::enter_bios(std::uint32_t address) {
  const Loop& loop = state_.loop;
  const std::uint32_t cycles = clock_.running_cycles() - state_.iteration.start;
  const bool interrupts_wait = address == BASE_IRQ && loop.has_waited != 0 &&
                               loop.busy_iterations == 0 && cycles <= loop.period;
  if (interrupts_wait) {
    state_.waited_cycles += cycles;
    state_.interrupted_at = gba_.cpu->gprs[ARM_LR] - WORD_SIZE_ARM;
    state_.interrupted_loop = loop;
  }
  stop_watching();
}

// A head may lie in a function that much else calls, so one that seldom waits is forgotten.
void BusyWaitDetector::give_up() {
  const Loop& loop = state_.loop;
  const std::uint32_t slot = slot_of(loop.head);
  const bool has_failed = loop.has_waited == 0 && is_known_head(loop.head);
  if (has_failed && ++state_.failed_watches[slot] == max_failed_watches)
    state_.known_heads[slot] = 0;
  stop_watching();
}

// With a fixed gap, every watch of some loop might begin at the same unsuitable jump.
void BusyWaitDetector::stop_watching() {
  state_.loop.head = nowhere;
  state_.loop.has_waited = 0;
  monitor_.set_on(false);
  state_.random = std::minstd_rand(state_.random)();
  state_.jumps_to_ignore = static_cast<std::int32_t>(min_jumps_between_watches +
                                                     state_.random % min_jumps_between_watches);
}

void BusyWaitDetector::save(Bytes& snapshot) const { put(snapshot, state_, monitor_.trace); }

void BusyWaitDetector::load(ByteView& snapshot) {
  take(snapshot, state_, monitor_.trace);
  monitor_.set_on(traces_accesses());
}

}  // namespace framelock::emulator
