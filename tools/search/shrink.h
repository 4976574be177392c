#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "tools/search/inputs.h"

namespace framelock::search {

// Plays inputs, and gives the frame on which the wanted event happens, if it does.
using EventFinder = std::function<std::optional<std::uint32_t>(const Inputs&)>;

// Returns shorter and plainer inputs that still end in the same event. It stops when no edit helps,
// or after playing `frame_budget` frames, so the result never depends on the clock.
Inputs shrink(Inputs inputs, const EventFinder& find_event, std::uint64_t frame_budget);

}  // namespace framelock::search
