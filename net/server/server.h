#pragma once

// This is the server without its I/O. Events come in as calls, and effects go out to `ServerIo`.

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "net/server/connections.h"
#include "net/server/limits.h"
#include "net/server/metrics.h"
#include "net/server/room.h"
#include "net/server/server_io.h"

namespace framelock::server {

class Server {
 public:
  // Invites are made from `public_url`, or else from the address that the host dialled.
  Server(ServerIo& io, const Limits& limits, std::string public_url = {});
  ~Server();

  void on_connected(ConnectionId id, const Peer& peer, Time now);

  // Call for each HTTP request, with the peer or with the client that a trusted proxy has named.
  // Returns whether to answer it. If not, the connection must end, and may have been closed.
  bool on_request(ConnectionId id, const Peer& client, Time now);

  void on_bytes(ConnectionId id, std::string_view bytes, Time now);
  void on_disconnected(ConnectionId id);
  void on_datagram(const Peer& from, std::string_view bytes, Time now);

  // Call after each batch of events. Pads that came together then travel on together. Returns
  // whether it has held relays back, and must be called again after `batch_interval`.
  bool flush(Time now);

  // Call every `tick_interval`.
  void tick(Time now);

  // Finishes every recording and says goodbye to everyone.
  void shut_down(Time now);

  Metrics& metrics() { return metrics_; }
  const Metrics& metrics() const { return metrics_; }

 private:
  std::optional<Refusal> greet(ConnectionId id, const wire::ClientMessage& message, Time now);
  std::optional<Refusal> open(ConnectionId id, const wire::Hello& hello, Time now);
  std::optional<Refusal> check_space(const wire::Hello& hello, const Peer& host) const;
  std::optional<Refusal> enter(ConnectionId id, const std::string& code, const wire::Hello& hello,
                               Time now);
  bool has_memory_for(std::size_t bytes) const;
  Room* find_open_room(std::uint32_t number);
  Room* room_of(ConnectionId id);
  void remove_empty_rooms();

  ServerIo& io_;
  Limits limits_;
  std::string public_url_;
  Metrics metrics_;
  Connections connections_;
  std::unique_ptr<wire::ServerDatagram> relay_datagram_;
  std::string relay_bytes_;
  std::unordered_map<std::uint32_t, Room> rooms_;  // by number
  std::unordered_map<std::string, std::uint32_t> codes_;
  std::uint32_t last_room_ = 0;
  std::map<Peer::Ip, GuessRate> guessers_;
  std::map<Peer::Ip, RequestRate> requesters_;
  std::vector<std::uint32_t> active_rooms_;  // rooms that may have relays due
  std::unique_ptr<wire::ClientDatagram> datagram_;
};

}  // namespace framelock::server
