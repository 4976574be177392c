#pragma once

// These name a grown replay's file, with only lower-case letters, digits, `_` and `-`.

#include <string>

#include "tools/search/grow/probe.h"
#include "tools/search/lines/line_set.h"

namespace framelock::search {

// Names the function with the most new lines, among those that had no old line if there are any.
std::string name_for(const LineSet& new_lines, const LineSet& old_lines,
                     const symbols::LineTable& table);

std::string name_for(const GameFailure& failure);

}  // namespace framelock::search
