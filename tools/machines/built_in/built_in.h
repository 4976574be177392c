#pragma once

// framelock's own physics, behind the seam.

#include <memory>

#include "sim/world.h"
#include "tools/formats/owned_pack.h"
#include "tools/machines/game.h"

namespace framelock::machines {

GamePointer open_built_in(const formats::OwnedPack& pack, int player_count);

// The World in a snapshot of such a game, for framelock's own ROM.
sim::World world_in(std::span<const std::uint8_t> snapshot);

}  // namespace framelock::machines
