#pragma once

#include <optional>
#include <string>

#include "sim/engine/engine.h"

namespace framelock::machines {

// What is wrong with a world whose fields were written from outside, such as "player 1 inside a
// solid tile". One that passes plays with no overflow.
std::optional<std::string> why_unplayable(const platformer::World& world,
                                          const sim::Engine& engine);

}  // namespace framelock::machines
