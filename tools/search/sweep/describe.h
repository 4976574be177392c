#pragma once

#include <span>
#include <string>
#include <vector>

#include "tools/search/sweep/sweep.h"

namespace framelock::search {

// `rows` is what the sweep's `run` gave.
std::string describe(const Sweep& sweep, std::span<const std::vector<Span>> rows);

}  // namespace framelock::search
