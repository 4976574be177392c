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
#include <mgba/internal/gba/gba.h>
#include <mgba/internal/gba/io.h>

namespace framelock::emulator {

inline GBA& board_of(const mCore& core) { return *static_cast<GBA*>(core.board); }

// Returns the driver that serves the link port's present mode, if any does.
inline GBASIODriver* driver_for_mode(const GBASIO& sio) {
  if (sio.mode == SIO_MULTI) return sio.drivers.multiplayer;
  return sio.mode == SIO_NORMAL_8 || sio.mode == SIO_NORMAL_32 ? sio.drivers.normal : nullptr;
}

}  // namespace framelock::emulator
