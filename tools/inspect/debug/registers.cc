#include "tools/inspect/debug/registers.h"

#include <algorithm>

#include "tools/gba/symbols/debug_file.h"
#include "tools/gba/symbols/unwind_emulator.h"

namespace framelock::debug {
using symbols::CpuState;
using symbols::program_counter;
namespace {

constexpr std::size_t status_register = 16;

bool follows_swi(const CpuState& cpu, const emulator::Target& console) {
  return cpu.is_thumb ? console.read(cpu.pc - 2, 2) >> 8 == 0xDF
                      : (console.read(cpu.pc - 4, 4) >> 24 & 0xF) == 0xF;
}

}  // namespace

RegisterValues exact_registers(const emulator::Target& console) {
  const emulator::Registers registers = console.registers();
  RegisterValues values;
  std::ranges::copy(registers.r, values.begin());
  values[status_register] = registers.cpsr;
  return values;
}

RegisterValues registers_outside_bios(const emulator::Target& console) {
  const bool is_in_bios = console.registers().r[program_counter] < symbols::bios_end;
  const std::optional<CpuState> cpu = is_in_bios ? symbols::leave_bios(console) : std::nullopt;
  if (!cpu) return exact_registers(console);
  const auto& [system, irq, supervisor] = cpu->banks;
  const bool is_in_swi = supervisor.lr == cpu->pc && follows_swi(*cpu, console);
  RegisterValues values;
  std::ranges::copy(cpu->r, values.begin());
  values[program_counter] = cpu->pc - (!is_in_swi ? 0 : cpu->is_thumb ? 2 : 4);
  values[status_register] = (is_in_swi ? supervisor : irq).spsr;
  return values;
}

void fit_to_unwind_tables(RegisterValues& values, const emulator::Target& console,
                          const symbols::DebugFile& elf) {
  const CpuState cpu(console.registers());
  const symbols::FrameRule* rule = elf.rule_at(cpu.pc);
  if (rule == nullptr) return;
  const std::optional<CpuState> caller = symbols::run_epilogue(console, cpu);
  // A jump through a table ends no function.
  const symbols::ElfImage& image = elf.image();
  const bool returns = caller && caller->r[symbols::stack_pointer] &&
                       (caller->is_in_call ||
                        image.function_symbol_at(caller->pc) != image.function_symbol_at(cpu.pc));
  if (returns) values[rule->cfa_register] = *caller->r[symbols::stack_pointer] - rule->cfa_offset;
}

}  // namespace framelock::debug
