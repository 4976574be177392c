#include "tools/gba/symbols/cpu_state.h"

#include <algorithm>

namespace framelock::symbols {
namespace {

constexpr std::uint32_t mode_bits = 0x1F;

std::optional<std::size_t> bank_of(std::uint32_t status) {
  switch (status & mode_bits) {
    case 0x10:
    case 0x1F: return 0;
    case 0x12: return 1;
    case 0x13: return 2;
    default: return std::nullopt;
  }
}

}  // namespace

CpuState::CpuState(const Registers& registers)
    : pc(registers.r[program_counter]),
      is_thumb((registers.cpsr & thumb_status_bit) != 0),
      mode(registers.cpsr & mode_bits),
      banks{{{registers.system.sp, registers.system.lr},
             {registers.irq.sp, registers.irq.lr, registers.irq.spsr},
             {registers.supervisor.sp, registers.supervisor.lr, registers.supervisor.spsr}}} {
  const auto current = bank_of(mode);
  if (!current) return;
  std::copy_n(registers.r.begin(), r.size(), r.begin());
  bank = *current;
  spsr() = registers.spsr;
}

bool CpuState::switch_mode(std::uint32_t status) {
  const auto next = bank_of(status);
  if (!next) return false;
  banks[bank].sp = r[stack_pointer];
  banks[bank].lr = r[link_register];
  bank = *next;
  mode = status & mode_bits;
  r[stack_pointer] = banks[bank].sp;
  r[link_register] = banks[bank].lr;
  return true;
}

void CpuState::forget_scratch_registers() {
  for (std::uint32_t number = 0; number < r.size(); ++number) {
    if (!survives_calls(number)) r[number].reset();
  }
}

}  // namespace framelock::symbols
