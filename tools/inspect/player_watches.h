#pragma once

#include <span>
#include <string>
#include <vector>

#include "tools/gba/symbols/symbols.h"
#include "tools/inspect/position.h"

namespace framelock::inspect {

// Returns lines for [watch] that lock the player: x, y and the struct that holds them, or else the
// variables beside them. It leaves out what the game file has already, and what the replay shows
// cannot be trusted. Throws InputError if that is x or y.
std::vector<std::string> player_watches(const machines::Playable& playable,
                                        const symbols::Symbols& elf, const Position& position,
                                        std::span<const Moved> moved);

}  // namespace framelock::inspect
