#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace framelock::server {

// This is all that the server reads of an HTTP request.
struct Request {
  enum class Method : std::uint8_t { get, head, other };

  Method method = Method::other;
  std::string target;
  std::string host;
  std::optional<std::string> origin;
  std::string if_none_match;
  bool accepts_gzip = false;
  bool keeps_alive = false;
  std::string web_socket_key;  // empty unless it properly asks for a WebSocket

  bool names_a_proxy = false;                // in any of the headers that proxies add
  std::optional<std::string> forwarded_for;  // the last address, which the nearest proxy wrote
  bool was_plain_at_proxy = false;
};

// Returns the size of the first request's line and headers, or nothing until all have come.
std::optional<std::size_t> find_request(std::string_view bytes);

// Returns nothing if it is malformed, or has a body.
std::optional<Request> parse_request(std::string_view head);

}  // namespace framelock::server
