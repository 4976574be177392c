#pragma once

// This comes first, or mGBA's other headers lay their structs out differently from the library.
#include <mgba/flags.h>

#include <mgba-util/memory.h>
#include <mgba-util/vfs.h>
#include <mgba/core/blip_buf.h>
#include <mgba/core/core.h>
#include <mgba/core/log.h>
#include <mgba/gba/core.h>
#include <mgba/internal/arm/decoder.h>
#include <mgba/internal/arm/isa-arm.h>
#include <mgba/internal/arm/isa-thumb.h>
#include <mgba/internal/gba/gba.h>
#include <mgba/internal/gba/io.h>

#include <bit>
#include <cstdint>

namespace framelock::emulator {

inline GBA& board_of(const mCore& core) { return *static_cast<GBA*>(core.board); }

inline bool is_work_ram(std::uint32_t address) {
  return address - BASE_WORKING_RAM < 2U << BASE_OFFSET;
}

inline bool is_in_save_region(std::uint32_t address) {
  return address - BASE_CART_SRAM < 2U << BASE_OFFSET;
}

inline bool is_in_thumb(const ARMCore& cpu) { return cpu.executionMode == MODE_THUMB; }

inline std::uint32_t instruction_bytes(const ARMCore& cpu) {
  return is_in_thumb(cpu) ? WORD_SIZE_THUMB : WORD_SIZE_ARM;
}

// This is for a hook to call, in the middle of an instruction.
inline std::uint32_t running_address(const ARMCore& cpu) {
  return cpu.gprs[ARM_PC] - 2 * instruction_bytes(cpu);
}

inline std::uint32_t opcode_at(ARMCore& cpu, std::uint32_t address, bool is_thumb) {
  return is_thumb ? GBAView16(&cpu, address) : GBAView32(&cpu, address);
}

inline ARMInstructionInfo instruction_at(ARMCore& cpu, std::uint32_t address, bool is_thumb) {
  ARMInstructionInfo instruction;
  if (is_thumb) {
    ARMDecodeThumb(GBAView16(&cpu, address), &instruction);
  } else {
    ARMDecodeARM(GBAView32(&cpu, address), &instruction);
  }
  return instruction;
}

// Returns where a load or a store of the registers in `mask` begins.
inline std::uint32_t lowest_address(std::uint32_t base, int mask, LSMDirection direction) {
  const std::uint32_t size = 4 * std::popcount(static_cast<unsigned>(mask));
  const bool skips_word = direction == LSM_IB || direction == LSM_DA;
  return base - ((direction & LSM_D) != 0 ? size : 0) + (skips_word ? 4 : 0);
}

// Returns the driver that serves the link port's present mode, if any does.
inline GBASIODriver* driver_for_mode(const GBASIO& sio) {
  if (sio.mode == SIO_MULTI) return sio.drivers.multiplayer;
  return sio.mode == SIO_NORMAL_8 || sio.mode == SIO_NORMAL_32 ? sio.drivers.normal : nullptr;
}

}  // namespace framelock::emulator
