#include "tools/gba/emulator/console.h"

#include "tools/gba/emulator/cpu_hooks.h"
#include "tools/gba/emulator/mgba.h"

namespace framelock::emulator {
namespace {

void send_into_endless_loop(ARMCore& cpu) {
  // The BIOS reserves this word, just above the supervisor's stack, and never uses it.
  constexpr std::uint32_t spare_word = 0x0300'7FE0;
  const std::uint32_t branch_to_itself = is_in_thumb(cpu) ? 0xE7FE : 0xEAFF'FFFE;
  GBAStore32(&cpu, spare_word, static_cast<std::int32_t>(branch_to_itself), nullptr);
  cpu.memory.setActiveRegion(&cpu, spare_word);
  cpu.prefetch[0] = branch_to_itself;
  cpu.gprs[ARM_PC] = static_cast<std::int32_t>(spare_word + instruction_bytes(cpu));
}

// A main loop restarts these in each vertical blank, and it no longer runs.
void restart_scanline_dmas(GBA& gba) {
  for (GBADMA& dma : gba.memory.dma) {
    if (GBADMARegisterGetTiming(dma.reg) == GBA_DMA_TIMING_HBLANK) dma.nextSource = dma.source;
  }
}

}  // namespace

void Console::draw_still() {
  GBA& gba = board_of(*core_);
  {
    const CpuHooks::Scope scope(cpu_hooks_.get());
    if (cpu_hooks_->state.is_at_sync) cpu_hooks_->leave_sync();
    cpu_hooks_->state.crash.reset();
    send_into_endless_loop(*gba.cpu);
  }
  // A fast build stops within a vertical blank and a slow one after it, so both wait for the next.
  skip_drawing(true);
  run_frame();
  restart_scanline_dmas(gba);
  skip_drawing(false);
  run_frame();
}

}  // namespace framelock::emulator
