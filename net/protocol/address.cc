#include "net/protocol/address.h"

#include <fmt/core.h>

#include <charconv>
#include <stdexcept>

namespace framelock::protocol {

Address parse_address(std::string_view text) {
  const auto fail = [&](std::string_view why) {
    return std::invalid_argument(fmt::format("'{}' is not an address: {}", text, why));
  };
  constexpr auto npos = std::string_view::npos;
  if (text.empty()) throw fail("write HOST:PORT");

  std::string_view host = text;
  Address address;
  const std::size_t colon = text.rfind(':');
  const bool only_port = text.find_first_not_of("0123456789") == npos;
  if (only_port || (colon != npos && !text.ends_with(']'))) {
    host = only_port ? "" : text.substr(0, colon);
    const std::string_view port = only_port ? text : text.substr(colon + 1);
    const auto [end, error] = std::from_chars(port.begin(), port.end(), address.port);
    if (error != std::errc{} || end != port.end()) throw fail("a port is from 0 to 65535");
  }
  if (host.starts_with('[') && host.ends_with(']')) {
    host = host.substr(1, host.size() - 2);
  } else if (host.find_first_of(":[]/") != npos) {
    throw fail("write HOST:PORT, with an IPv6 host in brackets");
  }
  if (!host.empty()) address.host = host;
  return address;
}

std::string to_string(const Address& address) {
  if (address.host.find(':') == std::string::npos) {
    return fmt::format("{}:{}", address.host, address.port);
  }
  return fmt::format("[{}]:{}", address.host, address.port);
}

}  // namespace framelock::protocol
