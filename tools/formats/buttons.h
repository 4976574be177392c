#pragma once

#include <string>
#include <string_view>

#include "sim/pad.h"

namespace framelock::formats {

// Parses text such as "RIGHT+A", or "-" for no buttons. Throws on anything else.
sim::Pad parse_buttons(std::string_view text);

std::string format_buttons(sim::Pad pad);

}  // namespace framelock::formats
