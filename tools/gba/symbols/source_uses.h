#pragma once

#include <cstdint>
#include <vector>

#include "tools/gba/symbols/closed_loop.h"
#include "tools/gba/symbols/global.h"
#include "tools/gba/symbols/mentions.h"

namespace framelock::symbols {

struct SourceUse : Mention {
  bool is_dropped = false;                    // the compiler left no trace of its statement
  std::vector<std::uint32_t> addresses = {};  // of its statement, or else of the last one above it
};

// Finds mentions of a global in the loop's own sources, or in all with `reads_all`. A file that
// matters and is missing gives one unclear use. The caller holds the DebugFile's mutex.
std::vector<SourceUse> find_source_uses(const DebugFile& file, const ClosedLoop& loop,
                                        const Global& global, bool reads_all);

}  // namespace framelock::symbols
