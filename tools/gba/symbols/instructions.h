#pragma once

// Decodes ARM and Thumb instructions.

#include <bit>
#include <cstdint>

namespace framelock::symbols {

constexpr std::uint32_t field(std::uint32_t op, int low, int count) {
  return op >> low & ((1U << count) - 1);
}

constexpr bool bit(std::uint32_t op, int number) { return field(op, number, 1) != 0; }

constexpr std::uint32_t sign_extended(std::uint32_t number, std::uint32_t bits) {
  const std::uint32_t sign = 1U << (bits - 1);
  return (number ^ sign) - sign;
}

enum ArmOperation : std::uint32_t {
  arm_and = 0,
  arm_eor = 1,
  arm_sub = 2,
  arm_rsb = 3,
  arm_add = 4,
  arm_tst = 8,
  arm_cmp = 10,
  arm_cmn = 11,
  arm_orr = 12,
  arm_mov = 13,
  arm_bic = 14,
  arm_mvn = 15,
};

constexpr std::uint32_t arm_immediate(std::uint32_t op) {
  return std::rotr(field(op, 0, 8), static_cast<int>(2 * field(op, 8, 4)));
}

constexpr bool is_arm_call(std::uint32_t op) { return (op & 0x0F00'0000) == 0x0B00'0000; }

constexpr bool is_thumb_call(std::uint32_t two_halves) {
  return (two_halves & 0xF800'F800) == 0xF800'F000;
}

// Returns an ARM instruction that moves data and control as this Thumb one does, but may compute
// something else. For a call, `op` has the next halfword above it. Branches count in halfwords.
std::uint32_t arm_form_of_thumb(std::uint32_t op);

}  // namespace framelock::symbols
