#pragma once

#include "client-gba/format/probe.h"
#include "tools/cartridge/rom_replay.h"
#include "tools/cartridge/rom_writer.h"

namespace framelock::testing {

struct RollbackCost {
  std::uint32_t worst_frame_cycles = 0;
  std::uint32_t dropped_frames = 0;
  std::uint32_t deepest_rollbacks = 0;  // frames on which the ROM went back as far as it may
};

// Plays a script of several players in one ROM, whose adapter hands over the others' pads `burst`
// frames at a time, and as late as it can without a stall.
RollbackCost cost_of_rollback(const cartridge::RomReplay& script, std::uint32_t burst,
                              const art::Art& art = {});

// The same motion, with B changing so often that nearly every guess is wrong.
cartridge::RomReplay mashed(cartridge::RomReplay script);

}  // namespace framelock::testing
