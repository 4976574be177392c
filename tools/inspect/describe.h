#pragma once

#include <span>
#include <string>

#include "tools/inspect/moved.h"

namespace framelock::inspect {

// These are tables with a line for each variable.
std::string describe(std::span<const symbols::Listed> variables);
std::string describe(std::span<const Moved> moved);

// Lines for [watch] that name the likeliest x and y of the player. Empty if nothing looks like one.
std::string guess_position(std::span<const Moved> moved);

}  // namespace framelock::inspect
