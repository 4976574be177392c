#include "tools/gba/emulator/cpu_clock.h"

#include <utility>

namespace framelock::emulator {

CpuClock::CpuClock(GBA& gba)
    : mCPUComponent{},
      gba_(gba),
      process_events_(std::exchange(gba.cpu->irqh.processEvents, on_events)),
      interrupt_(std::exchange(gba.irqEvent.callback, on_interrupt)) {
  gba.cpu->components[CPU_COMPONENT_MISC_3] = this;
}

CpuClock::~CpuClock() { gba_.cpu->components[CPU_COMPONENT_MISC_3] = nullptr; }

CpuClock& CpuClock::of(ARMCore* cpu) {
  return *static_cast<CpuClock*>(cpu->components[CPU_COMPONENT_MISC_3]);
}

std::uint32_t CpuClock::halted_cycles() const {
  return halted_cycles_ + (is_halted_ ? all_cycles() - halt_start_ : 0);
}

std::uint32_t CpuClock::all_cycles() const {
  return gba_.timing.masterCycles + cycles_since_event();
}

// mGBA moves the clock of a sleeping CPU on to its next event, which has yet to come.
std::uint32_t CpuClock::cycles_since_event() const {
  return is_halted_ || gba_.cpuBlocked ? 0 : gba_.cpu->cycles;
}

// mGBA comes here straight after the instruction that halts the CPU.
void CpuClock::on_events(ARMCore* cpu) {
  CpuClock& clock = of(cpu);
  if (!clock.is_halted_ && !clock.gba_.cpuBlocked) {
    clock.running_cycles_ += cpu->cycles;
    if (cpu->halted != 0) {
      clock.halt_start_ = clock.all_cycles();
      clock.is_halted_ = true;
    }
  }
  clock.process_events_(cpu);
  const std::uint32_t entry = std::exchange(clock.entry_cycles_, 0);
  if (clock.cycles_since_event() < entry) clock.absorbed_cycles_ += entry;
}

// Only this event ends a halt.
void CpuClock::on_interrupt(mTiming* timing, void* board, std::uint32_t cycles_late) {
  CpuClock& clock = of(static_cast<GBA*>(board)->cpu);
  clock.halted_cycles_ = clock.halted_cycles();
  clock.is_halted_ = false;
  const std::int32_t before = clock.gba_.cpu->cycles;
  clock.interrupt_(timing, board, cycles_late);
  clock.entry_cycles_ += clock.gba_.cpu->cycles - before;
}

void CpuClock::save(Bytes& snapshot) const {
  put(snapshot, running_cycles_, halted_cycles_, halt_start_, is_halted_);
}

void CpuClock::load(ByteView& snapshot) {
  take(snapshot, running_cycles_, halted_cycles_, halt_start_, is_halted_);
}

}  // namespace framelock::emulator
