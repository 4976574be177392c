#pragma once

// Opens the pack's level under that tuning, which is of the pack's own model.

#include <memory>

#include "tools/formats/owned_pack.h"
#include "tools/machines/game.h"

namespace framelock::machines {

GamePointer open_built_in(const formats::OwnedPack& pack, const sim::Tuning& tuning,
                          int player_count);

}  // namespace framelock::machines
