#pragma once

#include <span>
#include <string>

#include "tools/inspect/moved.h"

namespace framelock::inspect {

// These return a table with a line for each variable.
std::string describe(std::span<const symbols::ListedVariable> variables);
std::string describe(std::span<const Moved> moved);

}  // namespace framelock::inspect
