#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "sim/world.h"

namespace framelock::server {

// Names the first field in which a client's state differs from the true one, and both values.
// `theirs` is as the client sent it, and may be anything.
std::string describe_desync(const sim::World& truth, std::string_view theirs, std::size_t seat,
                            std::int32_t scale);

}  // namespace framelock::server
