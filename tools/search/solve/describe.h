#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "tools/search/solve/solve.h"

namespace framelock::search {

// Returns one line, without its newline.
std::string describe(const SolveProgress& progress);

// These two are for a search that found no route. Each is one line, without its newline.
std::string_view why_no_route(Solution::Result result);
std::string describe_reach(const Solution& solution, const Origin& origin);

std::string describe(const Solution& solution, const Origin& origin, double seconds);

}  // namespace framelock::search
