#pragma once

#include <span>
#include <string>
#include <vector>

#include "tools/workbench/sweep/sweep.h"

namespace framelock::workbench {

// `rows` is what the sweep's `run` gave.
std::string describe(const Sweep& sweep, std::span<const std::vector<Span>> rows);

}  // namespace framelock::workbench
