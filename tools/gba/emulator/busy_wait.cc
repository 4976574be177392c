#include "tools/gba/emulator/busy_wait.h"

#include <cstring>
#include <random>
#include <utility>

#include "tools/gba/emulator/hardware.h"

namespace framelock::emulator {
namespace {

constexpr std::uint32_t max_jumps_a_turn = 24;
// The first turn may still bring an old value up to date, in a register or on the stack.
constexpr std::uint32_t max_busy_turns = 2;
// Watching slows a CPU that has work to do. A new wait counts as busy until it is watched.
constexpr std::uint32_t min_jumps_between_watches = 128;

}  // namespace

void BusyWaitDetector::note_jump(std::uint32_t address) {
  Turn& turn = state_.turn;
  state_.jumps_to_ignore = 0;
  if (address == state_.loop.head) return end_turn();
  if (address < SIZE_BIOS) return enter_bios(address);
  if (address == state_.interrupted_at) {
    state_.interrupted_at = nowhere;
    watch(state_.interrupted_loop);
    turn.is_resumed = 1;
    return;
  }
  const bool is_in_other_wait =
      is_known_head(address) && std::exchange(turn.other_head, address) == address;
  if (state_.loop.head == nowhere || is_in_other_wait) {
    watch({.head = address, .arrival = arrival()});
  } else if (++turn.jumps > max_jumps_a_turn || monitor_.effects.has(Effects::acts)) {
    give_up();
  }
}

BusyWaitDetector::Arrival BusyWaitDetector::arrival() const {
  const ARMCore& cpu = *gba_.cpu;
  Arrival words;
  std::memcpy(words.data(), &cpu.regs, sizeof cpu.regs);
  std::memcpy(&words[sizeof cpu.regs / 4], cpu.prefetch, sizeof cpu.prefetch);
  words.back() = gba_.lastJump;
  return words;
}

void BusyWaitDetector::watch(const Loop& loop) {
  state_.loop = loop;
  monitor_.set_on(true);
  begin_turn();
}

void BusyWaitDetector::begin_turn() {
  state_.turn = {.start = clock_.running_cycles()};
  monitor_.effects = {.stack_top = state_.loop.arrival[ARM_SP]};
  is_turn_undisturbed_ = true;
}

void BusyWaitDetector::end_turn() {
  Loop& loop = state_.loop;
  const Effects& effects = monitor_.effects;
  const std::uint32_t period = clock_.running_cycles() - state_.turn.start;
  const Arrival now = arrival();
  const bool is_unchanged = now == loop.arrival && !effects.has(Effects::changes_ram);
  if (has_turn_waited(is_unchanged, period)) {
    state_.waited_cycles += period;
    state_.known_heads[slot_of(loop.head)] = loop.head;
    loop.has_waited = 1;
    loop.busy_turns = 0;
    const bool will_repeat = is_unchanged && is_turn_undisturbed_ && period == loop.period &&
                             state_.turn.is_resumed == 0 &&
                             !effects.has(Effects::reads_unsteady | Effects::changes_scratch);
    if (will_repeat && may_skip_) skip_turns(period);
  } else if (++loop.busy_turns == max_busy_turns) {
    return give_up();
  }
  if (state_.turn.is_resumed == 0) {
    loop.period = period;
    loop.sum_of_store_addresses = effects.sum_of_store_addresses;
  }
  loop.arrival = now;
  begin_turn();
}

// A loop that changes nothing cannot end by itself. One that polls the hardware may also keep what
// it read, count its turns or stir a seed, but a loop that works its way through memory is busy.
bool BusyWaitDetector::has_turn_waited(bool is_unchanged, std::uint32_t period) const {
  const Effects& effects = monitor_.effects;
  if (effects.has(Effects::acts)) return false;
  if (is_unchanged) return true;
  if (period > cycles_per_line) return false;
  return state_.turn.is_resumed != 0 ||
         (effects.has(Effects::reads_status) &&
          effects.sum_of_store_addresses == state_.loop.sum_of_store_addresses);
}

// The jump that is under way must still begin before the event.
void BusyWaitDetector::skip_turns(std::uint32_t period) {
  ARMCore& cpu = *gba_.cpu;
  if (cpu.cycles >= cpu.nextEvent) return;
  const std::uint32_t cycles = (cpu.nextEvent - cpu.cycles - 1) / period * period;
  cpu.cycles += static_cast<std::int32_t>(cycles);
  state_.waited_cycles += cycles;
}

// An interrupt is no part of a wait, which goes on when the handler returns.
void BusyWaitDetector::enter_bios(std::uint32_t address) {
  const Loop& loop = state_.loop;
  const std::uint32_t cycles = clock_.running_cycles() - state_.turn.start;
  const bool interrupts_wait =
      address == BASE_IRQ && loop.has_waited != 0 && loop.busy_turns == 0 && cycles <= loop.period;
  if (interrupts_wait) {
    state_.waited_cycles += cycles;
    state_.interrupted_at = gba_.cpu->gprs[ARM_LR] - WORD_SIZE_ARM;
    state_.interrupted_loop = loop;
  }
  stop_watching();
}

// A function that a wait once called may be called from anywhere, so its head is forgotten.
void BusyWaitDetector::give_up() {
  const Loop& loop = state_.loop;
  if (loop.has_waited == 0 && is_known_head(loop.head)) state_.known_heads[slot_of(loop.head)] = 0;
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

void BusyWaitDetector::save(Bytes& snapshot) const { put(snapshot, state_, monitor_.effects); }

void BusyWaitDetector::load(ByteView& snapshot) {
  take(snapshot, state_, monitor_.effects);
  monitor_.set_on(state_.loop.head != nowhere);
}

}  // namespace framelock::emulator
