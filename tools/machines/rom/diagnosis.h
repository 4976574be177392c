#pragma once

// What to tell the author of a ROM that has stopped playing.

#include <string>

#include "tools/gba/emulator/console.h"
#include "tools/machines/rom/loaded_rom.h"

namespace framelock::machines {

inline constexpr std::uint32_t max_frames_without_tick = 600;

// Each follows the name of the ROM.
std::string describe_crash(const LoadedRom& rom, const emulator::Crash& crash);
std::string describe_silence(const LoadedRom& rom, const emulator::Console& console);

}  // namespace framelock::machines
