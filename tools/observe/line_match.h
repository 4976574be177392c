#pragma once

#include <cstddef>
#include <vector>

#include "tools/gba/symbols/line_table.h"

namespace framelock::observe {

// Returns, for each line of the old build, the same line in the new one, or LineTable::none. The
// old sources may be gone, so lines are matched within each function by their columns and their
// gaps.
std::vector<std::size_t> match_lines(const symbols::LineTable& old, const symbols::LineTable& now);

}  // namespace framelock::observe
