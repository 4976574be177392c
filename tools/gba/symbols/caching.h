#pragma once

#include "tools/gba/symbols/closed_loop.h"
#include "tools/gba/symbols/debug_index.h"
#include "tools/gba/symbols/global.h"
#include "tools/gba/symbols/place.h"

namespace framelock::symbols {

// Whether a loop holds the global in these bytes in a register. The loop's instructions settle that
// where they can. But they show nothing of a variable whose every use the compiler has dropped, so
// then the sources are asked. `index` is null without DWARF. Hold the file's mutex.
Caching find_caching(const DebugFile& file, const DebugIndex* index, const ClosedLoop& loop,
                     const Global& global, ByteSpan bytes);

}  // namespace framelock::symbols
