#pragma once

// This is the console's memory map, under GBATEK's names.

#include <cstdint>

namespace framelock::gba {

template <class T>
T* memory_at(std::uintptr_t address) {
  return reinterpret_cast<T*>(address);  // NOLINT(performance-no-int-to-ptr)
}

enum class Register : std::uintptr_t {
  dispcnt = 0x04000000,
  dispstat = 0x04000004,
  bg0cnt = 0x04000008,
  bg0hofs = 0x04000010,
  sound1cnt_l = 0x04000060,
  sound1cnt_h = 0x04000062,
  sound1cnt_x = 0x04000064,
  sound2cnt_l = 0x04000068,
  sound2cnt_h = 0x0400006C,
  sound4cnt_l = 0x04000078,
  sound4cnt_h = 0x0400007C,
  soundcnt_l = 0x04000080,
  soundcnt_h = 0x04000082,
  soundcnt_x = 0x04000084,
  tm0cnt_l = 0x04000100,
  tm0cnt_h = 0x04000102,
  tm1cnt_l = 0x04000104,
  tm1cnt_h = 0x04000106,
  tm3cnt_l = 0x0400010C,
  tm3cnt_h = 0x0400010E,
  siomulti0 = 0x04000120,
  siocnt = 0x04000128,
  siomlt_send = 0x0400012A,
  keyinput = 0x04000130,
  rcnt = 0x04000134,
  interrupts_enabled = 0x04000200,
  interrupts_raised = 0x04000202,
  waitcnt = 0x04000204,
  interrupt_master = 0x04000208,
  bios_interrupts_seen = 0x03007FF8,
};

// `index` counts 16-bit registers from `name` on.
inline volatile std::uint16_t& io(Register name, int index = 0) {
  return memory_at<volatile std::uint16_t>(static_cast<std::uintptr_t>(name))[index];
}

inline constexpr std::uint16_t vblank_interrupt = 1 << 0;
inline constexpr std::uint16_t timer3_interrupt = 1 << 6;
inline constexpr std::uint16_t serial_interrupt = 1 << 7;

inline constexpr std::uint16_t timer_cascade = 1 << 2;
inline constexpr std::uint16_t timer_interrupts = 1 << 6;
inline constexpr std::uint16_t timer_on = 1 << 7;

inline constexpr std::uintptr_t interrupt_vector_address = 0x03007FFC;
inline constexpr std::uintptr_t palette_address = 0x05000000;
inline constexpr std::uintptr_t vram_address = 0x06000000;
inline constexpr std::uintptr_t oam_address = 0x07000000;
inline constexpr std::uintptr_t rom_address = 0x08000000;
inline constexpr std::uintptr_t save_ram_address = 0x0E000000;

}  // namespace framelock::gba
