#pragma once

#include <string_view>

#include "tools/cartridge/art/image.h"

namespace framelock::art {

// A PNG, a BMP or an Aseprite file, by what it holds. The first two give one frame, and colour 0
// of an indexed BMP is clear.
Flipbook decode(std::string_view bytes);

}  // namespace framelock::art
