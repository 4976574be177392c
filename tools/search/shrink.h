#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "tools/search/inputs.h"

namespace framelock::search {

// Plays inputs, and gives the frame on which the wanted event happens, if it does.
using Trial = std::function<std::optional<std::uint32_t>(const Inputs&)>;

// Shorter and plainer inputs that still end in the event with which `inputs` end. It stops when no
// edit helps, or after trials of `frame_budget` frames, so the result never depends on the clock.
Inputs shrink(Inputs inputs, const Trial& trial, std::uint64_t frame_budget);

}  // namespace framelock::search
