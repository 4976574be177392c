#pragma once

// All that the server needs from the world. Sockets and files provide it, or a test's fakes.

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <system_error>

namespace framelock::server {

// Never 0, and never used twice.
using ConnectionId = std::uint64_t;

struct Peer {
  using Ip = std::array<std::uint8_t, 16>;  // IPv4 is mapped into IPv6

  Ip ip{};
  std::uint16_t port = 0;
};

enum class Severity : std::uint8_t { info, warning, error };

class Outside {
 public:
  using Append = std::function<std::error_code(std::string_view bytes)>;

  virtual ~Outside() = default;

  // Returns how many bytes now wait for the connection to take them.
  virtual std::size_t send(ConnectionId id, std::string_view bytes) = 0;

  // Closes once what was sent has gone, or soon regardless.
  virtual void close(ConnectionId id) = 0;

  virtual void send_datagram(const Peer& to, std::string_view bytes) = 0;

  // Starts the recording of the room with this code. A failure shows in the first append.
  virtual Append open_match(std::string_view code) = 0;

  // Bytes that nobody can guess.
  virtual std::string random(std::size_t count) = 0;

  virtual void log(Severity severity, std::string_view line) = 0;
};

}  // namespace framelock::server
