#include "tools/gba/symbols/jumps.h"

#include <algorithm>

#include "tools/gba/symbols/cpu_state.h"
#include "tools/gba/symbols/instructions.h"

namespace framelock::symbols {
namespace {

std::uint32_t arm_form_at(const ElfImage& image, std::uint32_t pc, std::uint32_t width) {
  const std::uint32_t op = image.word_at(pc);
  return width == 2 ? arm_form_of_thumb(op) : op;
}

bool has_condition(std::uint32_t op) { return field(op, 28, 4) < 0xE; }

bool jumps_by_register(std::uint32_t op) {
  const bool is_bx = (op & 0x0FFF'FFF0) == 0x012F'FF10;
  const bool pops_pc = field(op, 25, 3) == 4 && bit(op, 20) && bit(op, 15);
  const bool moves_to_pc = (op & 0x0FE0'F000) == (0x01A0'0000 | program_counter << 12);
  return is_bx || pops_pc || moves_to_pc;
}

}  // namespace

Jumps::Jumps(const ElfImage& image, std::span<const CodeRange> code) : image_(image) {
  for (const CodeRange& range : code) {
    // Damaged DWARF may state any range.
    const std::size_t size =
        std::min<std::size_t>(range.high - range.low, image.bytes_at(range.low).size());
    for (std::uint32_t pc = range.low, width = 0; pc - range.low < size;
         pc += std::max(width, 2U)) {
      width = image.instruction_width_at(pc);
      if (width == 0) continue;
      const std::uint32_t op = arm_form_at(image, pc, width);
      const bool is_conditional = has_condition(op);
      // Thumb code also makes its far jumps with the instruction that calls.
      const bool is_branch = field(op, 25, 3) == 5;
      if (is_branch) targets_.insert(pc + width * (2 + sign_extended(field(op, 0, 24), 24)));
      if ((is_branch && (is_conditional || !is_arm_call(op))) || jumps_by_register(op))
        is_conditional_[pc] = is_conditional;
    }
  }
}

std::vector<std::uint32_t> Jumps::conditional() const {
  std::vector<std::uint32_t> addresses;
  for (const auto& [address, is_conditional] : is_conditional_) {
    if (is_conditional) addresses.push_back(address);
  }
  return addresses;
}

bool Jumps::may_be_skipped(std::uint32_t address) const {
  return image_.instruction_width_at(address) == 4 && !is_conditional_.contains(address) &&
         has_condition(arm_form_at(image_, address, 4));
}

std::uint32_t Jumps::end_of_block(std::uint32_t address) const {
  const auto jump = is_conditional_.lower_bound(address);
  return jump == is_conditional_.end() ? UINT32_MAX : jump->first;
}

std::optional<std::uint32_t> Jumps::straight_before(std::uint32_t address) const {
  const std::uint32_t width = image_.instruction_width_at(address - 2);
  const std::uint32_t before = address - width;
  // A call may never return, or be a far jump. Thumb's is two instructions long.
  if (width == 0 || is_conditional_.contains(before) ||
      is_arm_call(arm_form_at(image_, address - 4, width)))
    return std::nullopt;
  return before;
}

}  // namespace framelock::symbols
