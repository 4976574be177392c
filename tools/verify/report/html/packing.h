#pragma once

// Tiles, screens and traces as short ASCII text. page/data.js reads it back.

#include <string>
#include <string_view>

#include "sim/level.h"
#include "tools/verify/report/recording.h"

namespace framelock::report {

// Deflated, in base64. So are the others.
std::string pack_text(std::string_view text);

// A byte a tile.
std::string pack_tiles(const sim::Level& level);

// Red, green and blue, a byte each, for each pixel.
std::string pack_screen(const machines::Screen& screen);

// For each player, each column, frame by frame, as zigzag varints. An entry is stored as its
// difference from the one before; for x and y, less that of the speed, which leaves almost nothing.
std::string pack_trace(const Trace& trace);

}  // namespace framelock::report
