#include "tools/gba/symbols/call_stack.h"

#include "tools/gba/symbols/unwind_emulator.h"

namespace framelock::symbols {

CallStack::CallStack(const DebugFile& file, const Target& target)
    : file_(file), target_(target), next_(CpuState(target.registers())) {}

const StackFrame* CallStack::frame(std::size_t depth) {
  while (depth >= frames_.size() && next_ && steps_left_-- > 0) next_ = unwind(*next_);
  return depth < frames_.size() ? &frames_[depth] : nullptr;
}

std::optional<CpuState> CallStack::unwind(const CpuState& cpu) {
  const std::uint32_t pc = cpu.pc - cpu.is_in_call;
  const FrameRule* rule = file_.rule_at(pc);
  if (rule == nullptr) return run_to_exit(target_, cpu);
  const Word cfa = sum(cpu.r[rule->cfa_register], rule->cfa_offset);
  // GCC's tables ignore Thumb epilogues, and so are wrong once one has begun.
  const auto after = cpu.is_in_call ? std::nullopt : run_epilogue(target_, cpu);
  if (after && after->r[stack_pointer] != cfa) return after;
  if (!cfa) return std::nullopt;
  frames_.push_back({pc, *cfa, cpu.r});
  if (file_.is_outermost(pc)) return std::nullopt;
  return after ? after : caller_by_rule(cpu, *rule, *cfa);
}

std::optional<CpuState> CallStack::caller_by_rule(const CpuState& cpu, const FrameRule& rule,
                                                  std::uint32_t cfa) const {
  using Kind = FrameRule::Saved::Kind;
  CpuState caller = cpu;
  for (std::size_t number = 0; number < caller.r.size(); ++number) {
    const auto [kind, where] = rule.registers[number];
    if (kind == Kind::on_stack) caller.r[number] = load(target_, cfa + where, 4);
    if (kind == Kind::in_register) caller.r[number] = cpu.r[where];
    if (kind == Kind::lost) caller.r[number].reset();
  }
  const Word return_address = caller.r[link_register];
  if (!return_address) return std::nullopt;
  caller.forget_scratch_registers();
  caller.r[stack_pointer] = cfa;
  caller.pc = *return_address & ~1U;
  caller.is_thumb = *return_address % 2 == 1;
  caller.is_in_call = true;
  return caller;
}

}  // namespace framelock::symbols
