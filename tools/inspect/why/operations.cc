#include "tools/inspect/why/operations.h"

#include <algorithm>
#include <array>
#include <functional>
#include <span>
#include <string>

#include "tools/gba/symbols/instructions.h"

namespace framelock::inspect {
using symbols::field;
using symbols::sign_extended;
namespace {

// The first form whose `mask` gives its `pattern` says which bits count.
struct Form {
  std::uint32_t mask;
  std::uint32_t pattern;
  std::uint32_t exact;
  std::uint32_t loose;
};

constexpr auto thumb_forms = std::to_array<Form>({
    {0xFFC0, 0x0000, 0xFFFF, 0},       // a move, as a shift by 0
    {0xFFC0, 0x1C00, 0xFFFF, 0},       // a move, as an addition of 0
    {0xFC00, 0x1800, 0xFFFF, 0xFE00},  // adds or subtracts a register
    {0xE000, 0x2000, 0xFFFF, 0xF8FF},  // has an 8-bit constant
    {0xFE00, 0x4600, 0xFFFF, 0},       // mov and bx
    {0xFC00, 0x4400, 0xFFFF, 0xFF00},  // adds or compares high registers
    {0xF000, 0x5000, 0xFFFF, 0xFE00},  // loads or stores at a register's offset
    {0xF000, 0x9000, 0xFFFF, 0},       // loads or stores on the stack
    {0xF800, 0xA000, 0xFF00, 0},       // takes the address of a literal
    {0xE000, 0xA000, 0xFFFF, 0},       // uses the stack pointer
    {0xF000, 0xC000, 0xFFFF, 0xF800},  // loads or stores many
    {0xFF00, 0xDF00, 0xFFFF, 0xFFFF},  // calls the BIOS
    {0xF000, 0xD000, 0xFF00, 0xFF00},  // jumps on a condition
    {0xE000, 0xE000, 0xF800, 0},       // jumps, or ends a call
    {0x0000, 0x0000, 0xFFFF, 0xFFC0},
});

constexpr auto arm_forms = std::to_array<Form>({
    {0xFFEF'0FF0, 0xE1A0'0000, 0xFFFF'FFFF, 0},            // a move
    {0x0C0F'0000, 0x040D'0000, 0xFFFF'FFFF, 0},            // loads or stores on the stack
    {0x0E00'0000, 0x0800'0000, 0xFFFF'FFFF, 0},            // loads or stores many
    {0xFF00'0000, 0xEA00'0000, 0xFF00'0000, 0},            // jumps
    {0x0E00'0000, 0x0A00'0000, 0xFF00'0000, 0xFF00'0000},  // jumps on a condition
    {0x0E00'0000, 0x0000'0000, 0xFFFF'FFFF, 0xFFF0'00F0},  // works on registers
    {0x0000'0000, 0x0000'0000, 0xFFFF'FFFF, 0xFFF0'0FFF},
});

Operation call_of(const symbols::ElfImage& image, std::uint32_t pc, std::uint32_t target) {
  const std::size_t name = std::hash<std::string>()(image.function_at(target).value_or(""));
  return {pc, name, name};
}

// An address is taken to be the same in both builds.
Operation literal_load_of(const symbols::ElfImage& image, std::uint32_t pc, std::uint32_t literal) {
  const std::uint32_t word = image.word_at(literal);
  const std::size_t value = symbols::is_mapped(word, 1) ? 0 : std::size_t{word} << 32 | 1;
  return {pc, value, value};
}

Operation operation_at(const symbols::ElfImage& image, std::uint32_t pc, bool is_thumb) {
  const std::uint32_t op = image.word_at(pc);
  if (is_thumb && symbols::is_thumb_call(op))
    return call_of(image, pc,
                   pc + 4 + 2 * sign_extended(field(op, 0, 11) << 11 | field(op, 16, 11), 22));
  if (is_thumb && (op & 0xF800) == 0x4800)
    return literal_load_of(image, pc, ((pc + 4) & ~3U) + 4 * field(op, 0, 8));
  if (!is_thumb && symbols::is_arm_call(op))
    return call_of(image, pc, pc + 8 + 4 * sign_extended(field(op, 0, 24), 24));
  if (!is_thumb && (op & 0x0FFF'0000) == 0x059F'0000)
    return literal_load_of(image, pc, pc + 8 + field(op, 0, 12));
  const std::span forms = is_thumb ? std::span<const Form>(thumb_forms) : arm_forms;
  const Form& form = *std::ranges::find_if(
      forms, [&](const Form& each) { return (op & each.mask) == each.pattern; });
  return {pc, op & form.exact, op & form.loose};
}

}  // namespace

std::vector<Operation> operations_of(const symbols::ElfImage& image,
                                     const symbols::Symbol& function) {
  constexpr std::uint32_t thumb_padding = 0x46C0;
  std::vector<Operation> operations;
  for (std::uint32_t pc = function.address; pc < function.address + function.size;) {
    const std::uint32_t width = image.instruction_width_at(pc);
    if (width != 0) operations.push_back(operation_at(image, pc, width == 2));
    if (width == 2 && operations.back().exact == thumb_padding) operations.pop_back();
    pc += std::max(width, 2U);
  }
  return operations;
}

}  // namespace framelock::inspect
