#include "tools/gba/emulator/loop_conditions.h"

#include <array>
#include <bit>
#include <tuple>

namespace framelock::emulator {
namespace {

// Where a value comes from, as a set of these bits. It is empty for one that stays the same.
using Origin = std::uint32_t;
constexpr Origin from_hardware = 1;
constexpr Origin from_loop = 2;

bool overlap(const IterationTrace::Access& one, const IterationTrace::Access& other) {
  return one.address - other.address < other.size || other.address - one.address < one.size;
}

class OriginTracker {
 public:
  OriginTracker(const IterationTrace& trace, std::uint32_t changed_registers) : trace_(trace) {
    for (std::size_t i = 0; i < registers_.size(); ++i) {
      registers_[i] = (changed_registers >> i & 1) != 0 ? from_loop : 0;
    }
    registers_at_head_ = registers_;
  }

  // Carries what this iteration has left into the next, and returns whether any of that is new. A
  // value that has stayed the same so far may still come from the loop, as `i < n` does.
  bool begin_next_iteration() {
    for (std::size_t i = 0; i < registers_.size(); ++i) registers_[i] |= registers_at_head_[i];
    const bool is_new = registers_ != registers_at_head_ || stored_ != stored_in_last_iteration_;
    registers_at_head_ = registers_;
    stored_in_last_iteration_ = stored_;
    next_ = 0;
    return is_new;
  }

  void follow(std::uint32_t pc, const ARMInstructionInfo& instruction) {
    if (instruction.condition != ARM_CONDITION_AL) tested_ |= registers_[ARM_CPSR];
    if (instruction.mnemonic == ARM_MN_BX) tested_ |= registers_[instruction.op1.reg];
    if ((instruction.operandFormat & ARM_OPERAND_MEMORY) != 0) {
      transfer(pc, instruction);
    } else {
      compute(instruction);
    }
  }

  Origin tested() const { return tested_; }
  bool has_seen_all_accesses() const { return next_ == trace_.access_count; }

 private:
  using ByRegister = std::array<Origin, ARM_SPSR + 1>;
  using ByAccess = std::array<Origin, std::tuple_size_v<decltype(IterationTrace::accesses)>>;

  void set(int number, Origin origin) {
    if (number == ARM_PC) {
      tested_ |= origin;
    } else {
      registers_[number] = origin;
    }
  }

  void compute(const ARMInstructionInfo& instruction) {
    const std::array operands{instruction.op1, instruction.op2, instruction.op3, instruction.op4};
    const auto is = [&](std::size_t operand, int kind_of_first) {
      return (instruction.operandFormat >> 8 * operand & kind_of_first) != 0;
    };
    const unsigned name = instruction.mnemonic;
    const bool is_move =
        name == ARM_MN_MOV || name == ARM_MN_MVN || name == ARM_MN_NEG || name == ARM_MN_MRS;
    const bool overwrites_first = instruction.condition == ARM_CONDITION_AL &&
                                  is(0, ARM_OPERAND_AFFECTED_1) &&
                                  (is_move || is(2, ARM_OPERAND_1));
    const bool uses_carry = name == ARM_MN_ADC || name == ARM_MN_SBC || name == ARM_MN_RSC;
    Origin origin = uses_carry ? registers_[ARM_CPSR] : 0;
    for (std::size_t i = overwrites_first ? 1 : 0; i < operands.size(); ++i) {
      // mGBA marks the constant of an ARM move as a register too.
      if (is(i, ARM_OPERAND_IMMEDIATE_1)) continue;
      if (is(i, ARM_OPERAND_REGISTER_1)) origin |= registers_[operands[i].reg];
      if (is(i, ARM_OPERAND_SHIFT_REGISTER_1)) origin |= registers_[operands[i].shifterReg];
    }
    for (std::size_t i = 0; i < operands.size(); ++i) {
      if (is(i, ARM_OPERAND_AFFECTED_1)) set(operands[i].reg, origin);
    }
    if (instruction.affectsCPSR) registers_[ARM_CPSR] = origin;
  }

  // An instruction whose condition failed has no access in the trace.
  void transfer(std::uint32_t pc, const ARMInstructionInfo& instruction) {
    const ARMMemoryAccess& memory = instruction.memory;
    const bool has_index = (memory.format & ARM_MEMORY_REGISTER_OFFSET) != 0;
    const Origin address =
        registers_[memory.baseReg] | (has_index ? registers_[memory.offset.reg] : 0);
    const bool is_many = instruction.mnemonic == ARM_MN_LDM || instruction.mnemonic == ARM_MN_STM;
    unsigned rest = is_many ? instruction.op1.immediate : 1U << instruction.op1.reg;
    for (; next_ < trace_.access_count && trace_.accesses[next_].pc == pc; ++next_) {
      // A read of the keys that was taken back is in the trace twice.
      if (rest == 0) continue;
      const int number = std::countr_zero(rest);
      rest &= rest - 1;
      if ((trace_.accesses[next_].effects & IterationTrace::stores) != 0) {
        stored_[next_] |= registers_[number];
      } else {
        set(number, address | origin_of_load());
      }
    }
  }

  Origin origin_of_load() const {
    const IterationTrace::Access& load = trace_.accesses[next_];
    if ((load.effects & IterationTrace::reads_status) != 0) return from_hardware;
    const auto is_source = [&](std::size_t i) {
      return (trace_.accesses[i].effects & IterationTrace::stores) != 0 &&
             overlap(trace_.accesses[i], load);
    };
    for (std::size_t i = next_; i-- > 0;) {
      if (is_source(i)) return stored_[i];
    }
    // A later store gave the value in the iteration before.
    constexpr std::uint32_t changes = IterationTrace::changes_ram | IterationTrace::changes_scratch;
    Origin origin = 0;
    for (std::size_t i = next_; i < trace_.access_count; ++i) {
      if (!is_source(i)) continue;
      origin |= stored_[i] | ((trace_.accesses[i].effects & changes) != 0 ? from_loop : 0);
    }
    return origin;
  }

  const IterationTrace& trace_;
  std::size_t next_ = 0;  // of the accesses
  ByRegister registers_{};
  ByRegister registers_at_head_{};
  ByAccess stored_{};
  ByAccess stored_in_last_iteration_{};
  Origin tested_ = 0;
};

// Returns false if the run's jump is not found.
bool follow_run(ARMCore& cpu, const IterationTrace::Run& run, OriginTracker& flow) {
  constexpr int max_instructions = 64;
  const bool is_thumb = run.is_thumb != 0;
  const std::uint32_t step = is_thumb ? WORD_SIZE_THUMB : WORD_SIZE_ARM;
  for (std::uint32_t pc = run.start; pc != run.start + max_instructions * step; pc += step) {
    const ARMInstructionInfo instruction = instruction_at(cpu, pc, is_thumb);
    flow.follow(pc, instruction);
    if (instruction.branchType == ARM_BRANCH_NONE) continue;
    const std::array after{opcode_at(cpu, pc + step, is_thumb),
                           opcode_at(cpu, pc + 2 * step, is_thumb)};
    if (after == run.opcodes_after) return true;
  }
  return false;
}

}  // namespace

bool has_conditions_of_wait(ARMCore& cpu, const IterationTrace& trace,
                            std::uint32_t changed_registers) {
  if (trace.access_count > trace.accesses.size()) return false;
  OriginTracker flow(trace, changed_registers);
  do {
    for (std::size_t i = 0; i < trace.run_count; ++i) {
      if (!follow_run(cpu, trace.runs[i], flow)) return false;
    }
    if (!flow.has_seen_all_accesses()) return false;
  } while (flow.begin_next_iteration());
  return flow.tested() != from_loop;
}

}  // namespace framelock::emulator
