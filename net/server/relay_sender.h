#pragma once

#include <memory>
#include <string>

#include "net/server/connections.h"
#include "net/server/limits.h"
#include "net/server/metrics.h"
#include "net/server/referee.h"
#include "net/server/server_io.h"
#include "net/server/token.h"

namespace framelock::wire {
class ServerDatagram;
}

namespace framelock::server {

// How one seat's client is reached.
struct Route {
  Token token;
  ConnectionId connection = 0;
  // Datagrams from another address than that connection's are ignored. The rest is of the latest.
  Peer peer{};
  Time datagram_at{};
  Time heard_at{};  // by either way
  Time relayed_at{};
  std::uint32_t clock_ms = 0;  // the client's latest
  Time clock_at{};             // when that came
  bool needs_stream = true;
};

// Sends Relays by the ways that work. It reuses one message, which saves most allocations.
class RelaySender {
 public:
  RelaySender(ServerIo& io, Connections& connections, Metrics& metrics);
  ~RelaySender();

  // `referee` is null io a game, when a Relay only answers a ping.
  void send(Route& route, std::uint32_t game, const Referee* referee, std::size_t seat,
            bool on_stream, Time now);

 private:
  ServerIo& io_;
  Connections& connections_;
  Metrics& metrics_;
  std::unique_ptr<wire::ServerDatagram> datagram_;
  std::string bytes_;
};

}  // namespace framelock::server
