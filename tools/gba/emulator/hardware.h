#pragma once

// Facts of the Game Boy Advance that users of the emulator need.

#include <array>
#include <cstddef>
#include <cstdint>

namespace framelock::emulator {

inline constexpr int screen_width = 240;
inline constexpr int screen_height = 160;
inline constexpr int cycles_per_second = 1 << 24;
inline constexpr std::uint32_t cycles_per_line = 1232;
inline constexpr int cycles_per_frame = 280'896;
inline constexpr std::size_t max_rom_bytes = 32 << 20;
inline constexpr std::size_t max_consoles = 4;  // on one cable

// The buttons that are held, as the bits of KEYINPUT, except that 1 is held.
using Buttons = std::uint16_t;

// What one multi-player transfer brings, by seat.
using MultiPlayerWords = std::array<std::uint16_t, max_consoles>;
inline constexpr std::uint16_t absent_word = 0xFFFF;  // from an empty socket

}  // namespace framelock::emulator
