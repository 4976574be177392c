#pragma once

// What no frame may do to a body. These look at tiles by themselves, and share no code with the
// sweep that they check.

#include <optional>
#include <string_view>

#include "sim/rules.h"
#include "sim/world.h"

namespace framelock::machines {

// What is wrong with a player whose fields were written from outside, such as "inside a solid".
std::optional<std::string_view> why_unplayable(const sim::Player& player, const sim::Rules& rules);

bool is_inside_solid(sim::Point feet, const sim::Rules& rules);

// Whether a body can get from one place to the other within a frame: sideways, then up or down,
// and round at most one corner if the tuning corrects corners.
bool has_clear_path(sim::Point from, sim::Point to, const sim::Rules& rules);

}  // namespace framelock::machines
