#pragma once

#include <span>
#include <string>
#include <vector>

#include "tools/search/sweep/sweep.h"

namespace framelock::search {

// `rows` is what the sweep's `run` gave. If no value passed, each replay is swept alone, within the
// budget.
std::string describe(const Sweep& sweep, std::span<const std::vector<Span>> rows,
                     const Budget& budget);

}  // namespace framelock::search
