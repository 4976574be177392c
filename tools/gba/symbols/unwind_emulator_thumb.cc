#include "tools/gba/symbols/unwind_emulator.h"

namespace framelock::symbols {

UnwindEmulator::Event UnwindEmulator::thumb(std::uint32_t op) {
  const std::uint32_t low = field(op, 0, 3);
  const std::uint32_t high = field(op, 8, 3);
  const std::uint32_t offset = 4 * field(op, 0, 8);
  const std::uint32_t pool = (cpu_.pc + 2) & ~3U;
  const bool loads = bit(op, 11);
  switch (field(op, 12, 4)) {
    case 0x4:
      if (loads) return set(high, read_word(program_counter, pool + offset));
      return bit(op, 10) ? thumb_high_registers(op) : thumb_arithmetic(op);
    case 0x5: return field(op, 9, 3) >= 3 ? set(low, {}) : Event::none;
    case 0x6:
    case 0x7:
    case 0x8: return loads ? set(low, {}) : Event::none;
    case 0x9:
      if (loads) return set(high, read_word(stack_pointer, sum(get(stack_pointer), offset)));
      write_word(stack_pointer, sum(get(stack_pointer), offset), get(high));
      return Event::none;
    case 0xA: return set(high, sum(loads ? get(stack_pointer) : pool, offset));
    case 0xB: return thumb_stack(op);
    case 0xC: return transfer_many(0x00A0'0000 | field(op, 11, 1) << 20 | high << 16 | offset / 4);
    case 0xD:
      if (field(op, 8, 4) == 0xE) return Event::lost;
      if (field(op, 8, 4) != 0xF) return branch(field(op, 0, 8), 8);
      // The BIOS keeps lr.
      cpu_.r[0] = cpu_.r[1] = cpu_.r[3] = std::nullopt;
      return Event::called;
    case 0xE: return loads ? Event::lost : branch(field(op, 0, 11), 11);
    case 0xF: return loads ? call() : set(link_register, {});
    default: return thumb_arithmetic(op);
  }
}

// Only what compilers use to size a frame is worked out.
UnwindEmulator::Event UnwindEmulator::thumb_arithmetic(std::uint32_t op) {
  flags_ = any_flags;
  const std::uint32_t low = field(op, 0, 3);
  const std::uint32_t high = field(op, 8, 3);
  const Word source = get(field(op, 3, 3));
  switch (field(op, 11, 5)) {
    case 0: return set(low, source ? Word(*source << field(op, 6, 5)) : Word());
    case 3: {
      const Word other = bit(op, 10) ? field(op, 6, 3) : get(field(op, 6, 3));
      return set(low, bit(op, 9) ? difference(source, other) : sum(source, other));
    }
    case 4: return set(high, field(op, 0, 8));
    case 5: return Event::none;
    case 6: return set(high, sum(get(high), field(op, 0, 8)));
    case 7: return set(high, difference(get(high), field(op, 0, 8)));
    case 8: {
      constexpr std::uint32_t tst = 8, neg = 9, cmp = 10, cmn = 11;
      const std::uint32_t operation = field(op, 6, 4);
      if (operation == tst || operation == cmp || operation == cmn) return Event::none;
      return set(low, operation == neg ? difference(0, source) : Word());
    }
    default: return set(low, {});
  }
}

UnwindEmulator::Event UnwindEmulator::thumb_high_registers(std::uint32_t op) {
  const std::uint32_t destination = field(op, 0, 3) | field(op, 7, 1) << 3;
  const std::uint32_t source = field(op, 3, 4);
  switch (field(op, 8, 2)) {
    case 0: return set(destination, sum(get(destination), get(source)));
    case 1: flags_ = any_flags; return Event::none;
    case 2: {
      const Event event = set(destination, get(source));
      if (destination == link_register) has_linked_ = source == program_counter;
      return event;
    }
    default:
      if (source != program_counter) return jump(get(source), true);
      // A linker's veneer goes on in ARM code.
      cpu_.pc = (cpu_.pc + 2) & ~3U;
      cpu_.is_thumb = false;
      return Event::branched;
  }
}

UnwindEmulator::Event UnwindEmulator::thumb_stack(std::uint32_t op) {
  constexpr std::uint32_t push = 0x012D'0000;
  constexpr std::uint32_t pop = 0x00BD'0000;
  const std::uint32_t size = 4 * field(op, 0, 7);
  switch (field(op, 8, 4)) {
    case 0x0: return set(stack_pointer, sum(get(stack_pointer), bit(op, 7) ? -size : size));
    case 0x4:
    case 0x5: return transfer_many(push | field(op, 0, 8) | field(op, 8, 1) << link_register);
    case 0xC:
    case 0xD: return transfer_many(pop | field(op, 0, 8) | field(op, 8, 1) << program_counter);
    default: return Event::lost;
  }
}

}  // namespace framelock::symbols
