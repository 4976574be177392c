#pragma once

#include <array>
#include <span>

#include "client-gba/format/art.h"
#include "tools/cartridge/art/image.h"

namespace framelock::art {

// The first player has the artist's colours. Each other is dyed, in a way that shows on black and
// on white too, and never in the dye that is nearest to how `figure` already looks.
std::array<gba::HeroArt::Palette, sim::max_players> seat_palettes(std::span<const Pixel> colours,
                                                                  const Image& figure);

}  // namespace framelock::art
