#pragma once

#include <string>

#include "tools/search/repair/repair.h"

namespace framelock::search {

std::string describe(const Repair& repair, int player_count);

// For a repair that changed something. One line, without its newline.
std::string warning_of_guards(const Repair& repair);

}  // namespace framelock::search
