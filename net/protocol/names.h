#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "net/protocol/protocol.h"

namespace framelock::protocol {

inline constexpr std::size_t max_name_bytes = 32;

// Returns as much of a player's name as is allowed, which is safe to print. It leaves out broken
// UTF-8, control characters and those that change the direction of text.
std::string clean_name(std::string_view name);

// Returns the reason's name in lower case, such as "room_full".
std::string name_of(wire::Goodbye_Reason reason);

}  // namespace framelock::protocol
