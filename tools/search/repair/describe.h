#pragma once

#include <string>

#include "tools/search/repair/same_lines.h"

namespace framelock::search {

std::string describe(const Repair& repair, int player_count);
std::string describe(const LineRepair& result, int player_count);

// Returns one line, without its newline, for a repair that changed something.
std::string warning_of_guards(const Repair& repair);

}  // namespace framelock::search
