#include "client-gba/hardware/system.h"

#include <cstring>

#include "client-gba/hardware/registers.h"
#include "client-gba/hardware/serial.h"

extern "C" void bios_wait_for_vblank();

// memory.ld defines these. NOLINTBEGIN(modernize-avoid-c-arrays)
extern "C" char core_place[];
extern "C" const char simple_core_begin[], platformer_core_begin[], platformer_core_end[];
// NOLINTEND(modernize-avoid-c-arrays)

namespace framelock::gba {
namespace {

constexpr std::uint16_t raise_vblank = 1 << 3;

volatile std::uint32_t vblanks = 0;

void on_interrupt() {
  const std::uint16_t raised = io(Register::interrupts_raised) & io(Register::interrupts_enabled);
  io(Register::interrupts_raised) = raised;
  // The BIOS sleeps on until it finds the interrupt here too.
  io(Register::bios_interrupts_seen) = io(Register::bios_interrupts_seen) | raised;
  if ((raised & vblank_interrupt) != 0) vblanks = vblanks + 1;
  if ((raised & serial_interrupt) != 0) on_transfer_done();
  if ((raised & timer3_interrupt) != 0) on_transfer_due();
}

// These are values of WAITCNT. Both prefetch, and give save RAM its slowest timing.
constexpr std::uint16_t fast_cartridge = 0x4317;
constexpr std::uint16_t slow_cartridge = 0x4003;

std::uint32_t sum_of_program() {
  constexpr int words = 1024;
  std::uint32_t sum = 0;
  for (int i = 0; i < words; ++i)
    sum = sum * 33 + memory_at<volatile std::uint32_t>(rom_address)[i];
  return sum;
}

// Some flash carts misread at a retail cartridge's timing. This runs from RAM, so it survives that.
void choose_wait_states() {
  constexpr int trials = 4;
  io(Register::waitcnt) = slow_cartridge;
  const std::uint32_t sum = sum_of_program();
  io(Register::waitcnt) = fast_cartridge;
  for (int trial = 0; trial < trials; ++trial) {
    if (sum_of_program() != sum) io(Register::waitcnt) = slow_cartridge;
  }
}

}  // namespace

void start_system() {
  choose_wait_states();
  io(Register::tm1cnt_h) = timer_on | timer_cascade;
  io(Register::tm0cnt_h) = timer_on;
  *memory_at<void (*volatile)()>(interrupt_vector_address) = on_interrupt;
  io(Register::dispstat) = raise_vblank;
  io(Register::interrupts_enabled) = vblank_interrupt;
  io(Register::interrupt_master) = 1;
}

void load_core(const sim::Tuning& tuning) {
  const char* const begin = tuning.is_platformer() ? platformer_core_begin : simple_core_begin;
  const char* const end = tuning.is_platformer() ? platformer_core_end : platformer_core_begin;
  std::memcpy(core_place, begin, end - begin);
}

void wait_for_vblank() { bios_wait_for_vblank(); }

std::uint32_t vblank_count() { return vblanks; }

std::uint32_t cycle_count() {
  for (;;) {
    const std::uint32_t high = io(Register::tm1cnt_l);
    const std::uint32_t low = io(Register::tm0cnt_l);
    if (io(Register::tm1cnt_l) == high) return high << 16 | low;
  }
}

sim::Pad read_keypad() {
  return {static_cast<std::uint16_t>(~io(Register::keyinput) & sim::Pad::all_buttons)};
}

}  // namespace framelock::gba
