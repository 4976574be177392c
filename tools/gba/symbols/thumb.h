#pragma once

#include <cstdint>

namespace framelock::symbols {

// An ARM instruction that moves data and control as this Thumb one does, though it may compute
// something else. `op` has the next halfword above it, for a call. A branch counts in halfwords.
std::uint32_t arm_form_of_thumb(std::uint32_t op);

}  // namespace framelock::symbols
