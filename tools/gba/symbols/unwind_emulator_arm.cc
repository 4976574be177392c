#include <bit>

#include "tools/gba/symbols/unwind_emulator.h"

namespace framelock::symbols {
namespace {

enum ArmOperation : std::uint32_t {
  arm_and = 0,
  arm_eor = 1,
  arm_sub = 2,
  arm_add = 4,
  arm_tst = 8,
  arm_cmn = 11,
  arm_orr = 12,
  arm_mov = 13,
  arm_bic = 14,
};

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
    case 5: return is_arm_call(op) ? call() : branch(field(op, 0, 24), 24);
    default:
      if (field(op, 24, 4) != 0xF) return Event::lost;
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
  if (bit(op, 25)) return std::rotr(field(op, 0, 8), static_cast<int>(2 * field(op, 8, 4)));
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
