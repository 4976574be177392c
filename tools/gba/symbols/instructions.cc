#include "tools/gba/symbols/instructions.h"

#include <array>

#include "tools/gba/symbols/cpu_state.h"

namespace framelock::symbols {
namespace {

constexpr std::uint32_t undefined_instruction = 0xE600'0010;

constexpr std::uint32_t operands(std::uint32_t destination, std::uint32_t first,
                                 std::uint32_t second) {
  return first << 16 | destination << 12 | second;
}

constexpr std::uint32_t branch_offset(std::uint32_t offset, int bits) {
  return sign_extended(offset, bits) & 0xFF'FFFF;
}

std::uint32_t arm_form_of_register_operation(std::uint32_t op) {
  const std::uint32_t low = field(op, 0, 3);
  if (bit(op, 10)) {
    const std::uint32_t destination = low | field(op, 7, 1) << 3;
    const std::uint32_t source = field(op, 3, 4);
    constexpr std::array<std::uint32_t, 3> add_cmp_mov{0xE080'0000, 0xE150'0000, 0xE1A0'0000};
    if (field(op, 8, 2) == 3) return 0xE12F'FF10 | source;
    return add_cmp_mov[field(op, 8, 2)] | operands(destination, destination, source);
  }
  const std::uint32_t source = field(op, 3, 3);
  switch (field(op, 6, 4)) {
    case 8:
    case 10:
    case 11: return 0xE150'0000 | operands(0, low, source);    // cmp
    case 9: return 0xE260'0000 | operands(low, source, 0);     // rsb
    case 12: return 0xE180'0000 | operands(low, low, source);  // orr
    case 15: return 0xE1E0'0000 | operands(low, 0, source);    // mvn
    default: return 0xE0A0'0000 | operands(low, low, source);  // adc, for any other mixing
  }
}

std::uint32_t arm_form_of_stack_operation(std::uint32_t op) {
  switch (field(op, 8, 4)) {
    case 0x0: return (bit(op, 7) ? 0xE24D'DF00 : 0xE28D'DF00) | field(op, 0, 7);
    case 0x4:
    case 0x5: return 0xE92D'0000 | field(op, 8, 1) << link_register | field(op, 0, 8);
    case 0xC:
    case 0xD: return 0xE8BD'0000 | field(op, 8, 1) << program_counter | field(op, 0, 8);
    default: return undefined_instruction;
  }
}

}  // namespace

std::uint32_t arm_form_of_thumb(std::uint32_t op) {
  constexpr std::array<std::uint32_t, 4> mov_cmp_add_sub{0xE3A0'0000, 0xE350'0000, 0xE280'0000,
                                                         0xE240'0000};
  constexpr std::array<std::uint32_t, 8> indexed_transfers{0xE780'0000, 0xE180'00B0, 0xE7C0'0000,
                                                           0xE190'00D0, 0xE790'0000, 0xE190'00B0,
                                                           0xE7D0'0000, 0xE190'00F0};
  const std::uint32_t low = field(op, 0, 3);
  const std::uint32_t base = field(op, 3, 3);
  const std::uint32_t high = field(op, 8, 3);
  const std::uint32_t five_bits = field(op, 6, 5);
  const std::uint32_t byte = field(op, 0, 8);
  const std::uint32_t loads = field(op, 11, 1) << 20;
  switch (field(op, 12, 4)) {
    case 0x0:
    case 0x1:
      if (field(op, 11, 2) != 3)
        return 0xE1A0'0000 | operands(low, 0, five_bits << 7 | field(op, 11, 2) << 5 | base);
      return (bit(op, 9) ? 0xE040'0000 : 0xE080'0000) | field(op, 10, 1) << 25 |
             operands(low, base, field(op, 6, 3));
    case 0x2:
    case 0x3: return mov_cmp_add_sub[field(op, 11, 2)] | operands(high, high, byte);
    case 0x4:
      return loads != 0 ? 0xE590'0000 | operands(high, program_counter, 4 * byte)
                        : arm_form_of_register_operation(op);
    case 0x5: return indexed_transfers[field(op, 9, 3)] | operands(low, base, field(op, 6, 3));
    case 0x6: return 0xE580'0000 | loads | operands(low, base, 4 * five_bits);
    case 0x7: return 0xE5C0'0000 | loads | operands(low, base, five_bits);
    case 0x8:
      return 0xE1C0'00B0 | loads | operands(low, base, five_bits >> 3 << 8 | (2 * five_bits & 0xF));
    case 0x9: return 0xE580'0000 | loads | operands(high, stack_pointer, 4 * byte);
    case 0xA:
      return 0xE280'0F00 | operands(high, loads != 0 ? stack_pointer : program_counter, byte);
    case 0xB: return arm_form_of_stack_operation(op);
    case 0xC: return 0xE8A0'0000 | loads | operands(0, high, byte);
    case 0xD:
      if (field(op, 8, 4) == 0xE) return undefined_instruction;
      if (field(op, 8, 4) == 0xF) return 0xEF00'0000 | byte << 16;
      return field(op, 8, 4) << 28 | 0x0A00'0000 | branch_offset(byte, 8);
    case 0xE:
      return loads != 0 ? undefined_instruction : 0xEA00'0000 | branch_offset(field(op, 0, 11), 11);
    default:
      if (!is_thumb_call(op)) return undefined_instruction;
      return 0xEB00'0000 | branch_offset(field(op, 0, 11) << 11 | field(op, 16, 11), 22);
  }
}

}  // namespace framelock::symbols
