#pragma once

#include <string_view>

#include "net/protocol/protocol.h"

namespace framelock::client {

using protocol::Time;

// The way to the server. Sockets provide it, or a test's fakes.
class Transport {
 public:
  virtual ~Transport() = default;

  // Abandons any earlier connection. The listener is told how it went, but never from within a
  // call.
  virtual void connect() = 0;
  virtual void send(std::string_view bytes) = 0;
  virtual void send_datagram(std::string_view bytes) = 0;
};

// Whom a transport tells.
class Listener {
 public:
  virtual ~Listener() = default;

  virtual void on_connected(Time now) = 0;
  virtual void on_disconnected(std::string_view why, Time now) = 0;
  virtual void on_bytes(std::string_view bytes, Time now) = 0;
  virtual void on_datagram(std::string_view bytes, Time now) = 0;
};

}  // namespace framelock::client
