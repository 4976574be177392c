#include "tools/gba/emulator/stepper.h"

#include <algorithm>
#include <cstring>
#include <type_traits>
#include <utility>

#include "tools/gba/emulator/target.h"

namespace framelock::emulator {
namespace {

// Moves the pipeline on, and returns the opcode that falls out of it.
template <std::uint32_t Width>
std::uint32_t next_opcode(ARMCore& cpu) {
  std::conditional_t<Width == WORD_SIZE_THUMB, std::uint16_t, std::uint32_t> fetched = 0;
  const std::uint32_t offset = (cpu.gprs[ARM_PC] += Width) & cpu.memory.activeMask;
  std::memcpy(&fetched, reinterpret_cast<const char*>(cpu.memory.activeRegion) + offset, Width);
  return std::exchange(cpu.prefetch[0], std::exchange(cpu.prefetch[1], fetched));
}

// Returns false if the instruction's condition was false.
template <std::uint32_t Width>
bool execute(ARMCore& cpu) {
  const std::uint32_t opcode = next_opcode<Width>(cpu);
  if constexpr (Width == WORD_SIZE_THUMB) {
    _thumbTable[opcode >> 6](&cpu, opcode);
  } else if ((condition_truths[opcode >> 28] >> (cpu.cpsr.flags >> 4) & 1) != 0) {
    _armTable[(opcode >> 16 & 0xFF0) | (opcode >> 4 & 0xF)](&cpu, opcode);
  } else {
    cpu.cycles += static_cast<std::int32_t>(1 + cpu.memory.activeSeqCycles32);
    return false;
  }
  return true;
}

}  // namespace

void Stepper::restart() {
  instructions_ = 0;
  limit_ = UINT64_MAX;
  reported_cycles_ = clock_.executed_cycles();
}

// A change between ARM and Thumb brings the next event forward, and so ends this loop.
template <std::uint32_t Width>
bool Stepper::run(Observer& observer) {
  ARMCore& cpu = cpu_;
  is_taken_back_ = false;
  if (cpu.cycles >= cpu.nextEvent) return true;
  const std::uint32_t at_last_event = clock_.executed_cycles() - cpu.cycles;
  std::uint32_t reported = reported_cycles_ - at_last_event;
  while (cpu.cycles < cpu.nextEvent && instructions_ < limit_) {
    const std::uint64_t most = std::min<std::uint64_t>(cycles_.size(), limit_ - instructions_);
    std::uint32_t pc = cpu.gprs[ARM_PC];
    InstructionRun run{.start = pc - Width, .width = Width};
    std::uint32_t size = 0;
    do {
      ++instructions_;
      if (!execute<Width>(cpu)) run.skipped |= std::uint64_t{1} << size;
      cycles_[size++] = cpu.cycles - std::exchange(reported, cpu.cycles);
      pc += Width;
    } while (pc == static_cast<std::uint32_t>(cpu.gprs[ARM_PC]) && cpu.cycles < cpu.nextEvent &&
             size < most);
    run.next = cpu.gprs[ARM_PC] - instruction_bytes(cpu);
    run.link = cpu.gprs[ARM_LR];
    if (is_taken_back_) [[unlikely]] {
      --instructions_;
      reported -= cycles_[--size];
      run.next = run.address(size);
      if (size == 0) break;
    }
    run.cycles = std::span(cycles_).first(size);
    observer.on_run(run);
  }
  reported_cycles_ = at_last_event + reported;
  return cpu.cycles >= cpu.nextEvent;
}

template bool Stepper::run<WORD_SIZE_THUMB>(Observer&);
template bool Stepper::run<WORD_SIZE_ARM>(Observer&);

}  // namespace framelock::emulator
