#pragma once

#include <cstddef>
#include <functional>
#include <span>

#include "tools/cartridge/art/image.h"
#include "tools/maps/scenery.h"

namespace framelock::art {

using maps::Scenery;

// Throws if a tile lies outside its image, or if there is too much to paint. `sheets` has an image
// for each of the scenery's.
void check_paintable(const Scenery& scenery, std::span<const Image> sheets);

// Flattens some layers, and hands over the level from the top in bands that are one tile high.
void paint(const Scenery& scenery, std::span<const Scenery::Layer> layers,
           std::span<const Image> sheets, const std::function<void(const Image& band)>& take);

}  // namespace framelock::art
