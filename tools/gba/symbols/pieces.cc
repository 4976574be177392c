#include "tools/gba/symbols/pieces.h"

#include <algorithm>

namespace framelock::symbols {
namespace {

Word binary_result(std::uint8_t code, std::uint32_t a, std::uint32_t b) {
  switch (code) {
    case DW_OP_plus: return a + b;
    case DW_OP_minus: return a - b;
    case DW_OP_mul: return a * b;
    case DW_OP_and: return a & b;
    case DW_OP_or: return a | b;
    case DW_OP_xor: return a ^ b;
    case DW_OP_shl: return b < 32 ? a << b : 0;
    case DW_OP_shr: return b < 32 ? a >> b : 0;
    case DW_OP_shra: return static_cast<std::int32_t>(a) >> std::min(b, 31U);
    case DW_OP_eq: return a == b;
    case DW_OP_ne: return a != b;
    default: return std::nullopt;
  }
}

// Returns what the operation pushes, after taking its operands off the stack.
Word operate(std::uint8_t code, std::uint32_t operand, std::vector<std::uint32_t>& stack,
             const FrameValues& frame) {
  if (code >= DW_OP_lit0 && code <= DW_OP_lit31) return code - DW_OP_lit0;
  if (code == DW_OP_addr || (code >= DW_OP_const1u && code <= DW_OP_consts)) return operand;
  if (code >= DW_OP_reg0 && code <= DW_OP_reg14) return frame.r[code - DW_OP_reg0];
  if (code >= DW_OP_breg0 && code <= DW_OP_breg14) return sum(frame.r[code - DW_OP_breg0], operand);
  if (stack.empty()) return std::nullopt;
  const std::uint32_t top = stack.back();
  if (code == DW_OP_dup) return top;
  stack.pop_back();
  if (code == DW_OP_plus_uconst) return top + operand;
  if (code == DW_OP_not) return ~top;
  if (code == DW_OP_deref) return frame.load(top, 4);
  if (code == DW_OP_deref_size) return operand <= 4 ? frame.load(top, operand) : std::nullopt;
  if (stack.empty()) return std::nullopt;
  const std::uint32_t below = stack.back();
  stack.pop_back();
  return binary_result(code, below, top);
}

// LLVM's frame base is always a register. The result is an operation that adds to it.
std::uint8_t from_frame_base(const Die& function) {
  const std::vector<Expression> bases = function.own_expressions(DW_AT_frame_base);
  const std::uint8_t code =
      bases.size() == 1 && bases[0].ops.size() == 1 ? bases[0].ops[0].atom : 0;
  return code >= DW_OP_reg0 && code <= DW_OP_reg14 ? code - DW_OP_reg0 + DW_OP_breg0 : 0;
}

}  // namespace

Piece::Piece(ByteSpan bytes, std::span<const Dwarf_Op> ops, const Die& function) : bytes_(bytes) {
  for (const Dwarf_Op& op : ops) {
    is_value_ |= op.atom == DW_OP_stack_value || (op.atom >= DW_OP_reg0 && op.atom <= DW_OP_reg14);
    if (op.atom == DW_OP_stack_value) continue;
    operations_.push_back({op.atom == DW_OP_fbreg ? from_frame_base(function) : op.atom,
                           static_cast<std::uint32_t>(op.number)});
  }
  if (is_value_) bytes_.size = std::min(bytes_.size, 4U);
}

std::vector<Piece> Piece::of(const Expression& expression, std::uint32_t variable_size,
                             const Die& function) {
  std::vector<Piece> pieces;
  std::uint32_t offset = 0;
  for (std::span<const Dwarf_Op> rest = expression.ops; !rest.empty();) {
    const auto end = std::ranges::find_if(rest, [](const Dwarf_Op& op) {
      return op.atom == DW_OP_piece || op.atom == DW_OP_bit_piece;
    });
    if (end == rest.end()) {
      pieces.push_back({{offset, variable_size - offset}, rest, function});
      break;
    }
    if (end->atom == DW_OP_bit_piece) break;
    const auto size = static_cast<std::uint32_t>(end->number);
    if (end != rest.begin()) pieces.push_back({{offset, size}, {rest.begin(), end}, function});
    offset += size;
    rest = {std::next(end), rest.end()};
  }
  return pieces;
}

bool Piece::holds(ByteSpan some) const {
  return some.offset >= bytes_.offset && some.end() <= bytes_.end();
}

std::optional<Location> Piece::locate(std::uint32_t offset, const FrameValues& frame) const {
  std::vector<std::uint32_t> stack;
  for (const auto& [code, operand] : operations_) {
    const Word result = operate(code, operand, stack, frame);
    if (!result) return std::nullopt;
    stack.push_back(*result);
  }
  if (stack.empty()) return std::nullopt;
  const std::uint32_t skipped = offset - bytes_.offset;
  return Location{is_value_ ? stack.back() >> 8 * skipped : stack.back() + skipped, is_value_};
}

}  // namespace framelock::symbols
