#pragma once

#include "tools/gba/symbols/closed_loop.h"
#include "tools/gba/symbols/debug_index.h"
#include "tools/gba/symbols/global.h"
#include "tools/gba/symbols/place.h"

namespace framelock::symbols {

// Finds out whether a loop keeps the global at these bytes in a register. Instructions show nothing
// of a variable whose every use the compiler dropped, so the sources are read where the
// instructions do not settle it. `index` is null without DWARF. The caller holds the file's mutex.
Caching find_caching(const DebugFile& file, const DebugIndex* index, const ClosedLoop& loop,
                     const Global& global, ByteSpan bytes);

}  // namespace framelock::symbols
