#pragma once

#include <string>

#include "tools/workbench/repair/repair.h"

namespace framelock::workbench {

std::string describe(const Repair& repair, int player_count);

}  // namespace framelock::workbench
