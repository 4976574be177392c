#pragma once

// Connections admits TCP connections, turns their bytes into messages, and closes them.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "net/protocol/rom.h"
#include "net/server/limits.h"
#include "net/server/metrics.h"
#include "net/server/server_io.h"

namespace framelock::server {

// This says why a client is sent away. The text is the server's own, and never quotes the client.
struct Refusal {
  wire::Goodbye_Reason reason;
  std::string text;
  std::optional<protocol::RomIdentity> rom = {};  // the room's, if the client has another game
};

std::string framed_goodbye(const Refusal& refusal);

// Returns the bytes that tell a client of protocol 1 or 2 why it is refused.
std::string goodbye_to_unencrypted_client();

// Returns what limits count by: an IPv4 address, or the /64 that one IPv6 user can pick from.
Peer::Ip origin_of(const Peer& peer);

struct Connection {
  Peer peer;
  Time last_message{};
  std::uint32_t room = 0;   // its number, or 0 until it is let into one
  bool has_spoken = false;  // as a game's stream, and not only in HTTP
  bool is_lane = false;
  std::size_t chunks_due = 0;  // of a shared ROM, which are over the usual size and rate
  std::size_t allowed_backlog = max_backlog_bytes;
  std::size_t excess_backlog = 0;  // over `max_backlog_bytes`, after the latest message
  MessageRate rate;
  std::string unread;
};

class Connections {
 public:
  using Handler = std::function<void(const wire::ClientMessage&)>;

  Connections(ServerIo& io, const Limits& limits, Metrics& metrics)
      : io_(io), limits_(limits), metrics_(metrics) {}

  // Returns null once the connection has closed, which any `send` may cause.
  Connection* find(ConnectionId id);

  void admit(ConnectionId id, const Peer& peer, Time now);
  void readmit(ConnectionId id, const Peer& peer, Time now);  // under that peer's address
  void receive(ConnectionId id, std::string_view bytes, Time now, const Handler& handle);
  void forget(ConnectionId id);
  void tick(Time now);

  // Marks the connection as a lane. Returns whether there is space for one.
  bool make_lane(ConnectionId id);

  // These do nothing to a connection that has closed. `send` returns how many bytes wait for it.
  std::size_t send(ConnectionId id, const wire::ServerMessage& message);
  void dismiss(ConnectionId id, const Refusal& refusal);

  // Ignores the connection from now on, and says goodbye when the matches are on disk. A player who
  // has left can then read the whole game, unless the disk has stalled.
  void dismiss_once_written(ConnectionId id, const Refusal& refusal);

  void dismiss_all(const Refusal& refusal);

 private:
  struct Closing {
    Refusal refusal;
    ServerIo::Condition is_written;
    Time deadline;
  };

  void count_in(ConnectionId id, const Peer& peer);
  ConnectionId least_needed(ConnectionId newest, std::optional<Peer::Ip> origin) const;
  void count_out(const Peer& peer);
  void keep_unread(ConnectionId id, std::string bytes);

  ServerIo& io_;
  Limits limits_;
  Metrics& metrics_;
  std::map<ConnectionId, Connection> open_;  // oldest first
  std::map<ConnectionId, Closing> closing_;
  std::map<Peer::Ip, int> per_origin_;
  std::size_t unread_bytes_ = 0;
  std::size_t excess_backlog_ = 0;
  LogRate log_rate_;
  Time last_tick_{};
};

}  // namespace framelock::server
