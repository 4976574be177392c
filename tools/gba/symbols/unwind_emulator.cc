#include "tools/gba/symbols/unwind_emulator.h"

#include <algorithm>
#include <bit>
#include <unordered_map>
#include <utility>

#include "tools/gba/symbols/instructions.h"

namespace framelock::symbols {
namespace {

// Only what sizes a frame or builds a status word is worked out.
Word calculate(std::uint32_t operation, Word a, Word b) {
  if (operation == arm_mov) return b;
  if (!a || !b) return {};
  switch (operation) {
    case arm_and: return *a & *b;
    case arm_eor: return *a ^ *b;
    case arm_sub: return *a - *b;
    case arm_add: return *a + *b;
    case arm_orr: return *a | *b;
    case arm_bic: return *a & ~*b;
    default: return {};
  }
}

}  // namespace

Word UnwindEmulator::fetch(std::uint32_t address, std::uint32_t size) const {
  if (address % size != 0 || (address >= bios_end && !is_mapped(address, size))) return {};
  return target_->read(address, size);
}

std::uint16_t UnwindEmulator::flags_that_run(std::uint32_t op) const {
  if (cpu_.is_thumb && (field(op, 12, 4) != 0xD || field(op, 8, 4) == 0xF)) return flags_;
  const std::uint32_t condition = field(op, cpu_.is_thumb ? 8 : 28, 4);
  return flags_ & emulator::condition_truths[condition];
}

std::optional<UnwindEmulator> UnwindEmulator::split() {
  const Word op = fetch(cpu_.pc, cpu_.is_thumb ? 2 : 4);
  const std::uint16_t running = op ? flags_that_run(*op) : 0;
  if (running == 0 || running == flags_) return std::nullopt;
  UnwindEmulator other = *this;
  other.flags_ = running;
  flags_ &= ~running;
  return other;
}

UnwindEmulator::Event UnwindEmulator::step() {
  const std::uint32_t size = cpu_.is_thumb ? 2 : 4;
  const Word op = fetch(cpu_.pc, size);
  if (!op) return Event::lost;
  cpu_.pc += size;
  if (flags_that_run(*op) == 0) return Event::none;
  return cpu_.is_thumb ? thumb(*op) : arm(*op);
}

Word UnwindEmulator::get(std::uint32_t number) const {
  return number == program_counter ? cpu_.pc + (cpu_.is_thumb ? 2 : 4) : cpu_.r[number];
}

UnwindEmulator::Event UnwindEmulator::set(std::uint32_t number, Word word) {
  if (number == program_counter) return jump(word, false);
  if (number == link_register) has_linked_ = false;
  cpu_.r[number] = word;
  return Event::none;
}

Word UnwindEmulator::read_word(std::uint32_t base, Word address) const {
  // Other memory may change before the real CPU gets here.
  if (!address || (base != stack_pointer && base != program_counter)) return {};
  const auto written = std::find_if(stack_writes_.rbegin(), stack_writes_.rend(),
                                    [&](const auto& write) { return write.first == *address; });
  return written != stack_writes_.rend() ? written->second : fetch(*address, 4);
}

void UnwindEmulator::write_word(std::uint32_t base, Word address, Word word) {
  if (address && base == stack_pointer) stack_writes_.emplace_back(*address, word);
}

// Runs ARM's LDM and STM, of which Thumb's pushes and pops are short forms.
UnwindEmulator::Event UnwindEmulator::transfer_many(std::uint32_t op) {
  const std::uint32_t base = field(op, 16, 4);
  const std::uint32_t size = 4 * std::popcount(field(op, 0, 16));
  const bool loads = bit(op, 20);
  const bool rises = bit(op, 23);
  const bool jumps = loads && bit(op, program_counter);
  const bool uses_system_bank = bit(op, 22) && !jumps;
  const Word end = sum(get(base), rises ? size : -size);
  Word address = sum(rises ? get(base) : end, bit(op, 24) == rises ? 4 : 0);
  if (base == program_counter) return Event::lost;
  if (bit(op, 21)) cpu_.r[base] = end;
  const std::uint32_t mode = cpu_.mode;
  if (uses_system_bank) cpu_.switch_mode(0x1F);
  for (std::uint32_t number = 0; number < program_counter; ++number) {
    if (!bit(op, static_cast<int>(number))) continue;
    if (loads) {
      set(number, read_word(base, address));
    } else {
      write_word(base, address, get(number));
    }
    address = sum(address, 4);
  }
  if (uses_system_bank) cpu_.switch_mode(mode);
  if (!jumps) return Event::none;
  const Word destination = read_word(base, address);
  return bit(op, 22) ? leave_exception(destination) : jump(destination, false);
}

UnwindEmulator::Event UnwindEmulator::branch(std::uint32_t op) {
  const std::uint32_t size = cpu_.is_thumb ? 2 : 4;
  cpu_.pc += size + sign_extended(field(op, 0, 24), 24) * size;
  return Event::branched;
}

UnwindEmulator::Event UnwindEmulator::call() {
  cpu_.forget_scratch_registers();
  flags_ = any_flags;
  has_linked_ = false;
  return Event::called;
}

bool UnwindEmulator::follows_call(std::uint32_t address, bool is_thumb) const {
  if (is_thumb) {
    return is_thumb_call(fetch(address - 4, 2).value_or(0) | fetch(address - 2, 2).value_or(0)
                                                                 << 16);
  }
  constexpr std::uint32_t mov_lr_pc = 0x01A0'E00F;
  return is_arm_call(fetch(address - 4, 4).value_or(0)) ||
         field(fetch(address - 8, 4).value_or(0), 0, 28) == mov_lr_pc;
}

UnwindEmulator::Event UnwindEmulator::jump(Word address, bool exchanges) {
  const Word link = cpu_.r[link_register];
  if (link && (has_linked_ || (!address && *link == cpu_.pc))) {
    cpu_.pc = *link & ~1U;
    return call();
  }
  if (!address) return Event::lost;
  if (exchanges) cpu_.is_thumb = *address % 2 == 1;
  cpu_.pc = *address & ~1U;
  cpu_.is_in_call = follows_call(cpu_.pc, cpu_.is_thumb);
  if (cpu_.is_in_call) {
    cpu_.forget_scratch_registers();
    return Event::left;
  }
  return cpu_.pc != 0 ? Event::jumped : Event::lost;
}

UnwindEmulator::Event UnwindEmulator::leave_exception(Word address) {
  const Word status = cpu_.spsr();
  if (!address || !status || cpu_.bank == 0 || !cpu_.switch_mode(*status)) return Event::lost;
  cpu_.is_thumb = (*status & thumb_status_bit) != 0;
  cpu_.pc = *address & ~1U;
  cpu_.is_in_call = false;
  return Event::left;
}

std::optional<CpuState> run_to_exit(const Target& target, const CpuState& cpu) {
  constexpr int max_instructions = 4000;
  std::vector<UnwindEmulator> runs{UnwindEmulator(target, cpu)};
  // Paths that meet have the same stack, so only the first to arrive goes on.
  std::unordered_map<std::uint32_t, std::uint16_t> flags_seen;
  const auto is_first = [&](const UnwindEmulator& run) {
    std::uint16_t& seen = flags_seen[run.cpu().pc];
    return (run.flags() & ~std::exchange(seen, seen | run.flags())) != 0;
  };
  for (int count = 0; count < max_instructions && !runs.empty(); ++count) {
    std::optional<UnwindEmulator> other = runs.back().split();
    const bool has_split = other.has_value();
    if (other) runs.insert(runs.end() - 1, std::move(*other));
    UnwindEmulator& run = runs.back();
    const UnwindEmulator::Event event = run.step();
    if (event == UnwindEmulator::Event::left && run.cpu().r[stack_pointer]) return run.cpu();
    const bool has_ended =
        event == UnwindEmulator::Event::left || event == UnwindEmulator::Event::lost;
    const bool may_meet = has_split || event == UnwindEmulator::Event::branched ||
                          event == UnwindEmulator::Event::jumped;
    if (has_ended || (may_meet && !is_first(run))) runs.pop_back();
  }
  return std::nullopt;
}

std::optional<CpuState> leave_bios(const Target& target) {
  constexpr int deepest_calls = 8;
  std::optional<CpuState> cpu = CpuState(target.registers());
  for (int depth = 0; cpu && depth < deepest_calls; ++depth) {
    if (cpu->pc >= bios_end) return cpu;
    cpu = run_to_exit(target, *cpu);
  }
  return std::nullopt;
}

std::optional<CpuState> run_epilogue(const Target& target, const CpuState& cpu) {
  constexpr int longest_epilogue = 16;
  UnwindEmulator run(target, cpu);
  for (int count = 0; count < longest_epilogue && !run.split(); ++count) {
    const UnwindEmulator::Event event = run.step();
    if (event == UnwindEmulator::Event::left || event == UnwindEmulator::Event::jumped)
      return run.cpu();
    if (event != UnwindEmulator::Event::none) break;
  }
  return std::nullopt;
}

// Runs an instruction in its ARM form, except where that form would give another result.
UnwindEmulator::Event UnwindEmulator::thumb(std::uint32_t op) {
  constexpr std::uint32_t lsl = 0x0000, neg = 0x4240, orr = 0x4300, first_without_flags = 0x4400,
                          bx_pc = 0x4778, ldr_pc = 0x4800, add_pc = 0xA000, bl_high = 0xF000,
                          bl_low = 0xF800;
  const std::uint32_t low = field(op, 0, 3);
  const std::uint32_t high = field(op, 8, 3);
  const std::uint32_t aligned_pc = (cpu_.pc + 2) & ~3U;
  const std::uint32_t literal = aligned_pc + 4 * field(op, 0, 8);
  const Word source = get(field(op, 3, 3));
  if (op < first_without_flags) flags_ = any_flags;
  if ((op & 0xFFC0) == neg) return set(low, difference(0, source));
  if ((op & 0xFFC0) == orr) return set(low, {});
  if ((op & 0xFF78) == bx_pc) {
    // A linker's veneer goes on in ARM code.
    cpu_.pc = aligned_pc;
    cpu_.is_thumb = false;
    return Event::branched;
  }
  switch (op & 0xF800) {
    case lsl: return set(low, source ? Word(*source << field(op, 6, 5)) : Word());
    case ldr_pc: return set(high, read_word(program_counter, literal));
    case add_pc: return set(high, literal);
    case bl_high: return set(link_register, {});
    case bl_low: return call();
    default: return arm(arm_form_of_thumb(op));
  }
}

UnwindEmulator::Event UnwindEmulator::arm(std::uint32_t op) {
  if ((op & 0x0FFF'FFF0) == 0x012F'FF10) return jump(get(field(op, 0, 4)), true);
  if ((op & 0x0E00'0090) == 0x0000'0090) return arm_multiply_or_halfword(op);
  if ((op & 0x0DB0'F000) == 0x0120'F000) return arm_write_status(op);
  if ((op & 0x0FBF'0FFF) == 0x010F'0000) {
    return set(field(op, 12, 4), bit(op, 22) ? cpu_.spsr() : cpu_.mode);
  }
  switch (field(op, 25, 3)) {
    case 0:
    case 1: return arm_arithmetic(op);
    case 2: return arm_transfer(op);
    case 3: return bit(op, 4) ? Event::lost : arm_transfer(op);
    case 4: return transfer_many(op);
    case 5: return is_arm_call(op) ? call() : branch(op);
    default:
      if (field(op, 24, 4) != 0xF) return Event::lost;
      // The BIOS keeps lr.
      cpu_.r[0] = cpu_.r[1] = cpu_.r[3] = std::nullopt;
      return Event::called;
  }
}

UnwindEmulator::Event UnwindEmulator::arm_multiply_or_halfword(std::uint32_t op) {
  const bool is_halfword = field(op, 5, 2) != 0;
  const bool changes_first = !bit(op, 24) || (is_halfword && bit(op, 21));
  const bool changes_second = is_halfword ? bit(op, 20) : field(op, 23, 2) != 0;
  if (!is_halfword && bit(op, 20)) flags_ = any_flags;
  if (changes_first && set(field(op, 16, 4), {}) != Event::none) return Event::lost;
  return changes_second ? set(field(op, 12, 4), {}) : Event::none;
}

UnwindEmulator::Event UnwindEmulator::arm_write_status(std::uint32_t op) {
  const Word status = arm_operand(op);
  const bool sets_mode = bit(op, 16);
  if (bit(op, 22)) {
    if (sets_mode) cpu_.spsr() = status;
    return Event::none;
  }
  if (bit(op, 19)) flags_ = any_flags;
  return !sets_mode || (status && cpu_.switch_mode(*status)) ? Event::none : Event::lost;
}

Word UnwindEmulator::arm_operand(std::uint32_t op) const {
  if (bit(op, 25)) return arm_immediate(op);
  return field(op, 4, 8) == 0 ? get(field(op, 0, 4)) : Word();
}

UnwindEmulator::Event UnwindEmulator::arm_arithmetic(std::uint32_t op) {
  const std::uint32_t operation = field(op, 21, 4);
  const std::uint32_t destination = field(op, 12, 4);
  const bool sets_flags = bit(op, 20);
  if (sets_flags) flags_ = any_flags;
  if (operation >= arm_tst && operation <= arm_cmn) return sets_flags ? Event::none : Event::lost;
  const Word result = calculate(operation, get(field(op, 16, 4)), arm_operand(op));
  if (destination == program_counter && sets_flags) return leave_exception(result);
  const Event event = set(destination, result);
  const std::uint32_t source = operation == arm_mov ? field(op, 0, 12) : field(op, 16, 4);
  if (destination == link_register) has_linked_ = source == program_counter;
  return event;
}

UnwindEmulator::Event UnwindEmulator::arm_transfer(std::uint32_t op) {
  const std::uint32_t base = field(op, 16, 4);
  const std::uint32_t number = field(op, 12, 4);
  const bool is_byte = bit(op, 22);
  const Word offset = bit(op, 25) ? Word() : field(op, 0, 12);
  const Word moved = bit(op, 23) ? sum(get(base), offset) : difference(get(base), offset);
  const Word address = bit(op, 24) ? moved : get(base);
  if (!bit(op, 20) && !is_byte) write_word(base, address, get(number));
  if ((!bit(op, 24) || bit(op, 21)) && set(base, moved) != Event::none) return Event::lost;
  return bit(op, 20) ? set(number, is_byte ? Word() : read_word(base, address)) : Event::none;
}

}  // namespace framelock::symbols
