#pragma once

// First, or mGBA's other headers lay their structs out differently from the library.
#include <mgba/flags.h>

#include <mgba-util/vfs.h>
#include <mgba/core/blip_buf.h>
#include <mgba/core/core.h>
#include <mgba/core/log.h>
#include <mgba/core/version.h>
#include <mgba/gba/core.h>
#include <mgba/internal/arm/decoder.h>
#include <mgba/internal/gba/gba.h>
#include <mgba/internal/gba/io.h>

namespace framelock::emulator {

// clang-format off
#define FRAMELOCK_MGBA_SYMBOLS(X) \
  X(projectVersion) X(GBACoreCreate) X(mCoreInitConfig) X(mCoreConfigDeinit) X(GBALoadROM) \
  X(GBALoadMB) X(VFileFromConstMemory) X(VFileMemChunk) X(GBASavedataSize) X(GBAHardwareInitRTC) \
  X(GBARaiseIRQ) X(GBASIOCyclesPerTransfer) X(mLogSetDefaultLogger) X(mLogCategoryById) \
  X(mTimingSchedule) X(mTimingDeschedule) X(mTimingIsScheduled) X(mTimingCurrentTime) \
  X(ARMDecodeARM) X(ARMDecodeThumb) X(ARMResolveMemoryAccess) X(blip_set_rates) \
  X(blip_samples_avail) X(blip_read_samples)
// clang-format on

// libmgba is not linked: it and the libraries that it needs take tens of milliseconds to load.
struct Mgba {
// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a member's name.
#define FRAMELOCK_DECLARE(name) decltype(&::name) name;
  FRAMELOCK_MGBA_SYMBOLS(FRAMELOCK_DECLARE)
#undef FRAMELOCK_DECLARE
};

// Loads it on first use. Throws InputError where it is not installed.
const Mgba& mgba();

inline GBA& board_of(const mCore& core) { return *static_cast<GBA*>(core.board); }

// The driver that serves the link port's present mode, if any does.
inline GBASIODriver* driver_for_mode(const GBASIO& sio) {
  if (sio.mode == SIO_MULTI) return sio.drivers.multiplayer;
  return sio.mode == SIO_NORMAL_8 || sio.mode == SIO_NORMAL_32 ? sio.drivers.normal : nullptr;
}

}  // namespace framelock::emulator
