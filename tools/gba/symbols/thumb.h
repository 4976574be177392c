#pragma once

#include <cstdint>

namespace framelock::symbols {

// Returns an ARM instruction that moves data and control as this Thumb one does, but may compute
// something else. For a call, `op` has the next halfword above it. Branches count in halfwords.
std::uint32_t arm_form_of_thumb(std::uint32_t op);

}  // namespace framelock::symbols
