#pragma once

// Tiles and traces as short ASCII text. page/data.js reads it back.

#include <string>

#include "sim/level.h"
#include "tools/workbench/recording.h"

namespace framelock::report {

// A byte a tile, deflated, in base64.
std::string pack_tiles(const sim::Level& level);

// For each player, each column that is present, frame by frame. A value is stored as its difference
// from the one before; for x and y, less the speed, which leaves almost nothing. These are zigzag
// varints, deflated, in base64.
std::string pack_trace(const workbench::Trace& trace);

}  // namespace framelock::report
