#pragma once

#include <array>
#include <cstdint>
#include <set>
#include <vector>

#include "tools/gba/symbols/source_line.h"
#include "tools/observe/build.h"

namespace framelock::inspect {

// Returns the lines of the second build whose instructions differ from the first's, the likeliest
// edit first. `ran` has the instructions of each build that matter. It returns none if most
// functions differ, as they do under other flags.
std::vector<symbols::SourceLine> find_changed_lines(
    const std::array<observe::Build, 2>& builds, const std::array<std::set<std::uint32_t>, 2>& ran);

}  // namespace framelock::inspect
