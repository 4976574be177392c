#pragma once

#include <string_view>

#include "net/protocol/protocol.h"

namespace framelock::client {

using protocol::Time;

// A transport carries bytes to the server, over sockets or a test's fakes.
class Transport {
 public:
  virtual ~Transport() = default;

  // Abandons any earlier connection. The listener hears the result later, never during this call.
  virtual void connect() = 0;
  virtual void send(std::string_view bytes) = 0;
  virtual void send_datagram(std::string_view bytes) = 0;
};

// A listener receives a transport's events.
class Listener {
 public:
  virtual ~Listener() = default;

  virtual void on_connected(Time now) = 0;
  virtual void on_disconnected(std::string_view why, Time now) = 0;
  virtual void on_bytes(std::string_view bytes, Time now) = 0;
  virtual void on_datagram(std::string_view bytes, Time now) = 0;
};

}  // namespace framelock::client
