#pragma once

#include <string_view>

#include "tools/cartridge/art/image.h"

namespace framelock::art {

bool is_aseprite(std::string_view bytes);

// Each frame is its visible layers, flattened. The limit on pixels is for all frames together.
Animation decode_aseprite(std::string_view bytes);

}  // namespace framelock::art
