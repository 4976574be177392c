#include "tools/gba/symbols/place.h"

#include "tools/gba/symbols/cpu_state.h"

namespace framelock::symbols {
namespace {

Word address_operand(const Dwarf_Op& op, Dwarf_Attribute owner) {
  if (op.atom == DW_OP_addr) return op.number;
  Dwarf_Attribute entry;
  Dwarf_Addr address = 0;
  if (op.atom != DW_OP_addrx || libdw().dwarf_getlocation_attr(&owner, &op, &entry) != 0 ||
      libdw().dwarf_formaddr(&entry, &address) != 0) {
    return std::nullopt;
  }
  return address;
}

std::optional<Place> frame_base(const Die& function) {
  const std::vector<Expression> bases = function.own_expressions(DW_AT_frame_base);
  if (bases.size() != 1) return std::nullopt;
  std::optional<Place> base = place_of(bases.front(), {0, 4}, {});
  if (base) base->is_value = false;
  return base;
}

std::optional<Place> first_term(const Dwarf_Op& op, const Dwarf_Attribute& owner,
                                const Die& function) {
  const std::uint32_t atom = op.atom;
  const auto number = static_cast<std::uint32_t>(op.number);
  if (const Word address = address_operand(op, owner)) return Place{.offset = *address};
  if (atom >= DW_OP_lit0 && atom <= DW_OP_lit31) return Place{.offset = atom - DW_OP_lit0};
  if (atom >= DW_OP_const1u && atom <= DW_OP_consts) return Place{.offset = number};
  if (atom >= DW_OP_reg0 && atom <= DW_OP_reg14) {
    return Place{Place::Base::in_register, atom - DW_OP_reg0, 0, true};
  }
  if (atom >= DW_OP_breg0 && atom <= DW_OP_breg14) {
    return Place{Place::Base::in_register, atom - DW_OP_breg0, number};
  }
  if (atom == DW_OP_call_frame_cfa) return Place{Place::Base::cfa};
  std::optional<Place> place = atom == DW_OP_fbreg ? frame_base(function) : std::nullopt;
  if (place) place->offset += number;
  return place;
}

std::optional<Place> place_in_piece(std::span<const Dwarf_Op> ops, const Dwarf_Attribute& owner,
                                    ByteSpan bytes, const Die& function) {
  std::optional<Place> place = ops.empty() ? std::nullopt : first_term(ops[0], owner, function);
  if (!place) return std::nullopt;
  for (const Dwarf_Op& op : ops.subspan(1)) {
    if (op.atom == DW_OP_plus_uconst) {
      place->offset += static_cast<std::uint32_t>(op.number);
    } else if (op.atom == DW_OP_stack_value) {
      place->is_value = true;
    } else {
      return std::nullopt;
    }
  }
  if (place->is_value && std::uint64_t{bytes.offset} + bytes.size > 4) return std::nullopt;
  (place->is_value ? place->skipped_bytes : place->offset) += bytes.offset;
  return place;
}

}  // namespace

std::optional<Place> place_of(const Expression& expression, ByteSpan bytes, const Die& function) {
  const std::span<const Dwarf_Op> ops = expression.ops;
  std::size_t first = 0;
  for (std::size_t i = 0; i < ops.size(); ++i) {
    if (ops[i].atom == DW_OP_bit_piece) return std::nullopt;
    if (ops[i].atom != DW_OP_piece) continue;
    if (bytes.offset < ops[i].number) {
      if (bytes.offset + bytes.size > ops[i].number) return std::nullopt;
      return place_in_piece(ops.subspan(first, i - first), expression.attribute, bytes, function);
    }
    bytes.offset -= static_cast<std::uint32_t>(ops[i].number);
    first = i + 1;
  }
  return place_in_piece(ops.subspan(first), expression.attribute, bytes, function);
}

std::optional<std::uint32_t> static_address(const Die& variable) {
  const std::vector<Expression> expressions = variable.own_expressions(DW_AT_location);
  if (expressions.size() != 1 || expressions.front().range.low != 0) return std::nullopt;
  Word address;
  for (const Dwarf_Op& op : expressions.front().ops) {
    if (op.atom == DW_OP_stack_value) return std::nullopt;
    if (!address) address = address_operand(op, expressions.front().attribute);
  }
  return address;
}

}  // namespace framelock::symbols
