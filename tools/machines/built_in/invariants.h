#pragma once

// What no frame of the built-in physics may do to a body.

#include <optional>
#include <string>
#include <string_view>

#include "sim/engine/engine.h"
#include "tools/machines/machine.h"

namespace framelock::machines {

// These return what is wrong with a world whose fields were written from outside, such as "player 1
// inside a solid tile". A world that passes plays with no overflow.
std::optional<std::string> why_unplayable(const sim::World& world, const sim::Engine& engine);
std::optional<std::string> why_unplayable(const sim::PlatformerWorld& state,
                                          const sim::Engine& engine);

// Returns why a body cannot have made this move in one frame, if it cannot.
std::optional<std::string_view> why_impossible(const Pose& from, const Pose& to,
                                               const sim::Engine& engine);

}  // namespace framelock::machines
