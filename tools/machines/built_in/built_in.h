#pragma once

// The first three models, behind the seam.

#include <memory>

#include "tools/formats/owned_pack.h"
#include "tools/machines/game.h"

namespace framelock::machines {

GamePointer open_built_in(const formats::OwnedPack& pack, int player_count);

}  // namespace framelock::machines
