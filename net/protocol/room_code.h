#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace framelock::protocol {

// A code has this many characters of Crockford's base 32, which makes 60 bits.
inline constexpr std::size_t room_code_length = 12;

// Takes one random byte for each character.
std::string make_room_code(std::string_view random);

// Reads a code as people type it: in any case, with dashes or spaces, and with O for 0 or I for 1.
std::optional<std::string> parse_room_code(std::string_view typed);

}  // namespace framelock::protocol
