#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "tools/gba/symbols/cpu_state.h"

namespace framelock::symbols {

// Emulates one path through the rest of a function. Calls are stepped over, and only registers and
// the stack are tracked. This unwinds code that has no tables, such as libraries built without -g,
// interrupt dispatchers and the BIOS.
class UnwindEmulator {
 public:
  // `jumped` is a jump through a register, to an address that follows no call.
  enum class Event { none, branched, jumped, called, left, lost };

  UnwindEmulator(const Target& target, const CpuState& cpu) : target_(&target), cpu_(cpu) {}

  const CpuState& cpu() const { return cpu_; }

  // Returns a bit for each of the 16 settings of NZCV that the conditions met so far allow.
  std::uint16_t flags() const { return flags_; }

  // If the next instruction may or may not run, keeps one case and returns a copy with the other.
  std::optional<UnwindEmulator> split();
  Event step();

 private:
  static constexpr std::uint16_t any_flags = 0xFFFF;

  Word fetch(std::uint32_t address, std::uint32_t size) const;
  std::uint16_t flags_that_run(std::uint32_t op) const;
  bool follows_call(std::uint32_t address, bool is_thumb) const;

  Word get(std::uint32_t number) const;
  Event set(std::uint32_t number, Word word);
  Word read_word(std::uint32_t base, Word address) const;
  void write_word(std::uint32_t base, Word address, Word word);
  Event transfer_many(std::uint32_t op);
  Event branch(std::uint32_t op);
  Event call();
  Event jump(Word address, bool exchanges);
  Event leave_exception(Word address);

  Event thumb(std::uint32_t op);
  Event arm(std::uint32_t op);
  Event arm_multiply_or_halfword(std::uint32_t op);
  Event arm_write_status(std::uint32_t op);
  Event arm_arithmetic(std::uint32_t op);
  Event arm_transfer(std::uint32_t op);
  Word arm_operand(std::uint32_t op) const;

  const Target* target_;
  CpuState cpu_;  // during a step, its pc is already that of the next instruction
  std::uint16_t flags_ = any_flags;
  bool has_linked_ = false;  // lr was taken from pc, so the next jump is a call
  std::vector<std::pair<std::uint32_t, Word>> stack_writes_;
};

// Returns the CPU's state after it leaves the current function, by any path that does so.
std::optional<CpuState> run_to_exit(const Target& target, const CpuState& cpu);

// Returns the CPU's state once it is out of the BIOS, after a call or an interrupt.
std::optional<CpuState> leave_bios(const Target& target);

// Works like `run_to_exit`, but only over a few instructions with no branch or call.
std::optional<CpuState> run_epilogue(const Target& target, const CpuState& cpu);

}  // namespace framelock::symbols
