#pragma once

// These return lines of text that are safe to print.

#include <array>
#include <span>
#include <string>

#include "tools/inspect/why/first_difference.h"
#include "tools/inspect/why/named_value.h"
#include "tools/observe/writes.h"

namespace framelock::inspect {

// Tells every write in order, each with its call stack, and then which values had none.
std::string describe(const observe::Build& build, std::span<const NamedValue> values,
                     const observe::TickWrites& tick);

// Tells a fault, with its call stack.
std::string describe(const observe::Build& build, const machines::Fault& fault);

std::string describe(const std::array<observe::Build, 2>& builds, const FirstDifference& found);

}  // namespace framelock::inspect
