#pragma once

#include <string>
#include <string_view>

#include "net/protocol/address.h"

namespace framelock::secure {

// This says where a server's page is. Its WebSocket is `play` in the same folder.
struct Url {
  protocol::Address address;
  std::string folder = "/";  // starts and ends with a slash

  bool operator==(const Url&) const = default;
};

// Reads HOST:PORT, or an https:// or wss:// address, whose port is 443 unless it names another. An
// invite's #CODE is skipped. Throws std::invalid_argument.
Url parse_url(std::string_view text);

// Returns HOST:PORT as a Host header has it, with no port if that is 443.
std::string authority_of(const Url& url);

std::string to_string(const Url& url);

}  // namespace framelock::secure
