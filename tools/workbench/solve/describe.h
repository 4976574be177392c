#pragma once

#include <cstdint>
#include <string>

#include "tools/workbench/solve/solve.h"

namespace framelock::workbench {

// One line, without its newline.
std::string describe(const SolveProgress& progress);

std::string describe(const Solution& solution, const machines::Traits& traits, double seconds);

}  // namespace framelock::workbench
