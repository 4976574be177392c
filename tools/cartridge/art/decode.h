#pragma once

#include <string_view>

#include "tools/cartridge/art/image.h"

namespace framelock::art {

// Tells a PNG, a BMP and an Aseprite file apart by their content. The first two give one frame, and
// colour 0 of an indexed BMP is transparent.
Animation decode(std::string_view bytes);

}  // namespace framelock::art
