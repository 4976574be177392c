#include "tools/gba/emulator/access_monitor.h"

#include <bit>
#include <cstddef>
#include <cstring>

namespace framelock::emulator {
namespace {

// A push stores before it moves the stack pointer.
constexpr std::uint32_t max_push_bytes = 64;

// Timers count between events, and reading the keys, wave RAM or a save chip has side effects.
std::uint32_t effects_of_load(std::uint32_t address) {
  if (is_work_ram(address) || address - BASE_CART0 < BASE_CART2_EX - BASE_CART0) return 0;
  const auto is_among = [word = (address - BASE_IO) & ~3U](unsigned first, unsigned last) {
    return word >= first && word <= last;
  };
  if (is_among(REG_DISPSTAT, REG_DISPSTAT) || is_among(REG_DMA0SAD_LO, REG_DMA3CNT_LO) ||
      is_among(REG_SIOMULTI0, REG_SIOCNT) || is_among(REG_RCNT, REG_RCNT) ||
      is_among(REG_IE, REG_IE)) {
    return IterationTrace::reads_status;
  }
  if (is_among(REG_TM0CNT_LO, REG_TM3CNT_LO) || is_among(REG_KEYINPUT, REG_KEYINPUT)) {
    return IterationTrace::reads_status | IterationTrace::reads_unsteady;
  }
  if (is_among(REG_DISPCNT, REG_DISPCNT) || is_among(REG_WAITCNT, REG_IME)) return 0;
  return IterationTrace::reads_unsteady;
}

}  // namespace

AccessMonitor::AccessMonitor(GBA& gba) : mCPUComponent{}, gba_(gba), traps_(gba.cpu->irqh) {
  gba.cpu->components[CPU_COMPONENT_MISC_2] = this;
}

AccessMonitor::~AccessMonitor() { gba_.cpu->components[CPU_COMPONENT_MISC_2] = nullptr; }

AccessMonitor& AccessMonitor::of(ARMCore* cpu) {
  return *static_cast<AccessMonitor*>(cpu->components[CPU_COMPONENT_MISC_2]);
}

void AccessMonitor::set_on(bool is_on) {
  if (is_on == is_on_) return;
  is_on_ = is_on;
  ARMInterruptHandler& traps = gba_.cpu->irqh;
  traps.swi16 = is_on ? trap<&ARMInterruptHandler::swi16, int> : traps_.swi16;
  traps.swi32 = is_on ? trap<&ARMInterruptHandler::swi32, int> : traps_.swi32;
  traps.readCPSR = is_on ? trap<&ARMInterruptHandler::readCPSR> : traps_.readCPSR;

  constexpr std::size_t functions_bytes = offsetof(ARMMemory, activeRegion);
  ARMMemory& bus = gba_.cpu->memory;
  if (!is_on) {
    std::memcpy(&bus, &bus_, functions_bytes);
    return;
  }
  std::memcpy(&bus_, &bus, functions_bytes);
  bus.load32 = load<&ARMMemory::load32, 4>;
  bus.load16 = load<&ARMMemory::load16, 2>;
  bus.load8 = load<&ARMMemory::load8, 1>;
  bus.loadMultiple = load_many;
  bus.store32 = store<&ARMMemory::store32>;
  bus.store16 = store<&ARMMemory::store16>;
  bus.store8 = store<&ARMMemory::store8>;
  bus.storeMultiple = store_many;
}

template <auto Usual, std::uint32_t Size>
std::uint32_t AccessMonitor::load(ARMCore* cpu, std::uint32_t address, int* cycles) {
  AccessMonitor& monitor = of(cpu);
  if (monitor.gba_.performingDMA == 0) monitor.note(address, Size, effects_of_load(address));
  return (monitor.bus_.*Usual)(cpu, address, cycles);
}

std::uint32_t AccessMonitor::load_many(ARMCore* cpu, std::uint32_t base, int mask,
                                       LSMDirection direction, int* cycles) {
  AccessMonitor& monitor = of(cpu);
  std::uint32_t address = lowest_address(base, mask, direction);
  for (auto rest = static_cast<unsigned>(mask); rest != 0; rest &= rest - 1, address += 4) {
    monitor.note(address, 4, effects_of_load(address));
  }
  return monitor.bus_.loadMultiple(cpu, base, mask, direction, cycles);
}

template <auto Usual, class Number>
void AccessMonitor::store(ARMCore* cpu, std::uint32_t address, Number value, int* cycles) {
  AccessMonitor& monitor = of(cpu);
  if (monitor.gba_.performingDMA == 0) monitor.note_store(address, value);
  (monitor.bus_.*Usual)(cpu, address, value, cycles);
}

std::uint32_t AccessMonitor::store_many(ARMCore* cpu, std::uint32_t base, int mask,
                                        LSMDirection direction, int* cycles) {
  AccessMonitor& monitor = of(cpu);
  // Both of these store the program counter, which is not yet the value that will be stored.
  if (mask == 0 || (mask & 1 << ARM_PC) != 0)
    monitor.trace.effects |= IterationTrace::changes_scratch;
  std::uint32_t address = lowest_address(base, mask, direction);
  for (auto rest = static_cast<unsigned>(mask); rest != 0; rest &= rest - 1, address += 4) {
    monitor.note_store(address, cpu->gprs[std::countr_zero(rest)]);
  }
  return monitor.bus_.storeMultiple(cpu, base, mask, direction, cycles);
}

template <auto Usual, class... Arguments>
void AccessMonitor::trap(ARMCore* cpu, Arguments... arguments) {
  AccessMonitor& monitor = of(cpu);
  monitor.trace.effects |= IterationTrace::acts;
  (monitor.traps_.*Usual)(cpu, arguments...);
}

template <class Number>
void AccessMonitor::note_store(std::uint32_t address, Number value) {
  if (!is_work_ram(address)) {
    trace.effects |= IterationTrace::acts;
    return;
  }
  trace.sum_of_store_addresses += address;
  const bool is_fast = address >= BASE_WORKING_IRAM;
  const auto* ram = reinterpret_cast<const char*>(is_fast ? gba_.memory.iwram : gba_.memory.wram);
  const std::uint32_t size = is_fast ? SIZE_WORKING_IRAM : SIZE_WORKING_RAM;
  if (std::memcmp(ram + (address & (size - sizeof value)), &value, sizeof value) == 0) {
    return note(address, sizeof value, IterationTrace::stores);
  }
  const std::uint32_t stack_pointer = gba_.cpu->gprs[ARM_SP];
  const bool is_scratch = address < trace.stack_top && address >= stack_pointer - max_push_bytes;
  note(address, sizeof value,
       IterationTrace::stores |
           (is_scratch ? IterationTrace::changes_scratch : IterationTrace::changes_ram));
}

void AccessMonitor::note(std::uint32_t address, std::uint32_t size, std::uint32_t effects) {
  trace.effects |= effects;
  if (trace.access_count < trace.accesses.size()) {
    trace.accesses[trace.access_count] = {running_address(*gba_.cpu), address, size, effects};
  }
  ++trace.access_count;
}

}  // namespace framelock::emulator
