#pragma once

// The `platformer` model, behind the seam.

#include "tools/formats/owned_pack.h"
#include "tools/machines/game.h"

namespace framelock::machines {

GamePointer open_platformer(const formats::OwnedPack& pack, int player_count);

}  // namespace framelock::machines
