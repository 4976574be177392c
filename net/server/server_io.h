#pragma once

// ServerIo is all the I/O that the server needs. Sockets and files provide it, or a test's fakes.

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <system_error>

namespace framelock::server {

// An id is never 0, and is never used twice.
using ConnectionId = std::uint64_t;

struct Peer {
  using Ip = std::array<std::uint8_t, 16>;  // IPv4 is mapped into IPv6

  Ip ip{};
  std::uint16_t port = 0;
  Ip local_ip{};            // the server's address that it speaks to, or zeros for the only one
  std::uint32_t scope = 0;  // the interface, which a link-local address needs
  bool is_proxy = false;    // it speaks for others, so no limit on one address applies to it
};

enum class Severity : std::uint8_t { info, warning, error };

class ServerIo {
 public:
  // `after_frame` is the last frame of the earlier bytes. Destroying the function closes the file.
  using Append = std::function<void(std::string bytes, std::uint32_t after_frame)>;
  using OnFailure = std::function<void(std::uint32_t after_frame, std::error_code why)>;
  using Condition = std::function<bool()>;

  virtual ~ServerIo() = default;

  // Returns how many bytes now wait for the connection to take them.
  virtual std::size_t send(ConnectionId id, std::string_view bytes) = 0;

  // Closes once what was sent has gone, or soon regardless.
  virtual void close(ConnectionId id) = 0;

  virtual void send_datagram(const Peer& to, std::string_view bytes) = 0;

  // Starts a recording, which never makes its caller wait. After a failure nothing more is written
  // to it, since a gap would spoil the part that is there.
  virtual Append open_match(std::string_view name, OnFailure on_failure) = 0;

  // Returns a condition that is true once all that was appended so far is written or has failed.
  virtual Condition when_written() = 0;

  // Returns bytes that nobody can guess.
  virtual std::string random(std::size_t count) = 0;

  virtual void log(Severity severity, std::string_view line) = 0;
};

}  // namespace framelock::server
