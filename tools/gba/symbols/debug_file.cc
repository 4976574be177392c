#include "tools/gba/symbols/debug_file.h"

#include <dwarf.h>

#include <algorithm>
#include <cstdlib>

#include "tools/gba/symbols/cpu_state.h"
#include "tools/gba/symbols/libdw.h"

namespace framelock::symbols {
namespace {

FrameRule::Saved read_saved_register(Dwarf_Frame* frame, int number) {
  using Kind = FrameRule::Saved::Kind;
  std::array<Dwarf_Op, 3> room{};
  Dwarf_Op* ops = nullptr;
  std::size_t count = 0;
  if (libdw().dwarf_frame_register(frame, number, room.data(), &ops, &count) != 0) {
    return {Kind::lost};
  }
  if (count == 0) return {Kind::untouched};
  if (count == 1 && ops[0].atom == DW_OP_regx && ops[0].number < program_counter) {
    return {Kind::in_register, static_cast<std::uint32_t>(ops[0].number)};
  }
  if (count == 2 && ops[0].atom == DW_OP_call_frame_cfa && ops[1].atom == DW_OP_plus_uconst) {
    return {Kind::on_stack, static_cast<std::uint32_t>(ops[1].number)};
  }
  return {Kind::lost};
}

Symbol find_main(const ElfImage& image) {
  const auto found = std::ranges::find(image.symbols(), "main", &Symbol::linker_name);
  return found != image.symbols().end() ? *found : Symbol();
}

}  // namespace

void DebugFile::Close::operator()(Dwarf* dwarf) const { libdw().dwarf_end(dwarf); }

DebugFile::DebugFile(std::filesystem::path file)
    : image_(std::move(file)),
      dwarf_(image_.has_dwarf() ? libdw().dwarf_begin_elf(image_.handle(), DWARF_C_READ, nullptr)
                                : nullptr),
      main_(find_main(image_)),
      code_(dwarf(), main_.address) {}

const FrameRule* DebugFile::rule_at(std::uint32_t pc) const {
  // The tables of discarded functions lie over the BIOS, and those of overlays over each other.
  if (pc < ewram_start || image_.is_overlaid(pc)) return nullptr;
  {
    const std::shared_lock lock(rules_mutex_);
    const auto found = rules_.find(pc);
    if (found != rules_.end()) return found->second ? &*found->second : nullptr;
  }
  const std::optional<FrameRule> rule = read_rule(pc);
  const std::unique_lock lock(rules_mutex_);
  const auto& kept = rules_.emplace(pc, rule).first->second;
  return kept ? &*kept : nullptr;
}

std::optional<FrameRule> DebugFile::read_rule(std::uint32_t pc) const {
  const std::lock_guard lock(dwarf_mutex_);
  Dwarf_CFI* tables = libdw().dwarf_getcfi(dwarf_.get());
  Dwarf_Frame* frame = nullptr;
  if (tables == nullptr || libdw().dwarf_cfi_addrframe(tables, pc, &frame) != 0) return {};
  const std::unique_ptr<Dwarf_Frame, decltype(&std::free)> owned(frame, std::free);
  Dwarf_Op* cfa = nullptr;
  std::size_t count = 0;
  if (libdw().dwarf_frame_cfa(frame, &cfa, &count) != 0 || count != 1) return {};
  if (cfa->atom != DW_OP_bregx || cfa->number >= program_counter) return {};
  FrameRule rule{static_cast<std::uint32_t>(cfa->number), static_cast<std::uint32_t>(cfa->number2)};
  for (std::size_t number = 0; number < rule.registers.size(); ++number) {
    rule.registers[number] = read_saved_register(frame, static_cast<int>(number));
  }
  return rule;
}

}  // namespace framelock::symbols
