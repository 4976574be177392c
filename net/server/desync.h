#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "sim/engine/engine.h"

namespace framelock::server {

// Names the first field in which a client's state differs from the true one, and both values.
// `theirs` is as the client sent it, and may be anything.
std::string describe_desync(const sim::AnyWorld& truth, std::string_view theirs, std::size_t seat,
                            const sim::Engine& engine);

}  // namespace framelock::server
