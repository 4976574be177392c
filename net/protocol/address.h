#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace framelock::protocol {

inline constexpr std::uint16_t default_port = 7460;

struct Address {
  std::string host = "127.0.0.1";  // a name or a number, without brackets
  std::uint16_t port = default_port;

  bool operator==(const Address&) const = default;
};

// Reads HOST:PORT, [IPV6]:PORT, or either half alone. Throws std::invalid_argument.
Address parse_address(std::string_view text);

std::string to_string(const Address& address);

}  // namespace framelock::protocol
