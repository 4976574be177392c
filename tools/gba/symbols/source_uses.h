#pragma once

#include <cstdint>
#include <vector>

#include "tools/gba/symbols/closed_loop.h"
#include "tools/gba/symbols/global.h"
#include "tools/gba/symbols/mentions.h"

namespace framelock::symbols {

struct SourceUse : Mention {
  bool is_dropped = false;                    // the compiler left no trace of its statement
  std::vector<std::uint32_t> addresses = {};  // of that, or else of the last one above it
};

// Where the sources mention a global: all of them, or only the loop's own. A file that matters and
// is missing gives one unclear use. Hold the DebugFile's mutex.
std::vector<SourceUse> find_source_uses(const DebugFile& file, const ClosedLoop& loop,
                                        const Global& global, bool reads_all);

}  // namespace framelock::symbols
