#pragma once

// These give gdb a console's registers in a form from which it can find the callers.

#include "tools/gba/emulator/target.h"
#include "tools/inspect/debug/debuggee.h"

namespace framelock::symbols {
class DebugFile;
}

namespace framelock::debug {

RegisterValues exact_registers(const emulator::Target& console);

// gdb cannot unwind the BIOS. While the CPU is in it, these are the registers that the game will
// get back, with the pc at the game's SWI or at the instruction that was interrupted.
RegisterValues registers_outside_bios(const emulator::Target& console);

// Unwind tables ignore Thumb epilogues. A step back into one would not seem to have entered a call,
// and `reverse-next` would stop there. This sets sp, or the frame pointer, to what the tables say.
void fit_to_unwind_tables(RegisterValues& values, const emulator::Target& console,
                          const symbols::DebugFile& elf);

}  // namespace framelock::debug
