#pragma once

#include <cstddef>

#include "client-gba/game/catalog.h"
#include "net/link/station.h"

namespace framelock::gba {

// Plays the linked game that the console has started, until the player is done with it.
void race(const Catalog& catalog, link::Station& station, std::size_t pack_index);

}  // namespace framelock::gba
