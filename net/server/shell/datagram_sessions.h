#pragma once

// This opens and seals the datagrams of every connection, and knows where each one's come from. It
// does no I/O.

#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory_resource>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "net/secure/seal.h"
#include "net/server/limits.h"
#include "net/server/server_io.h"

namespace framelock::server {

class DatagramSessions {
 public:
  struct Opened {
    const Peer& from;  // where answers are to go, which a copy from elsewhere does not change
    std::string_view message;
  };

  // So many sessions may outlive their connections.
  explicit DatagramSessions(std::size_t max_closed) : max_closed_(max_closed) {}

  // Only datagrams from `client`'s IP address will count.
  secure::DatagramKeys start(ConnectionId id, const Peer& client, std::uint16_t port);
  void on_disconnected(ConnectionId id, Time now);
  void tick(Time now);

  // Each result lasts until the next call of the same function.
  std::optional<Opened> open(const Peer& from, std::string_view datagram, Time now);
  std::optional<std::string_view> seal(const Peer& to, std::string_view message);

 private:
  struct Session {
    secure::Seal seal;
    Peer peer;  // its port is 0 until a datagram has come
    Time heard_at{};
  };

  using Address = std::pair<Peer::Ip, std::uint16_t>;

  struct HashAddress {
    std::size_t operator()(const Address& address) const;
  };

  bool move_to(Session& session, const Peer& from);
  void erase(std::uint32_t key_id);

  std::size_t max_closed_;
  std::uint32_t last_key_id_ = 0;
  // Every datagram reads these, so they are kept together, away from the streams' large buffers.
  std::pmr::unsynchronized_pool_resource memory_;
  std::pmr::unordered_map<std::uint32_t, Session> sessions_{&memory_};  // by their keys' id
  std::pmr::unordered_map<Address, Session*, HashAddress> by_address_{&memory_};
  std::unordered_map<ConnectionId, std::uint32_t> by_connection_;
  std::deque<std::pair<Time, std::uint32_t>> closed_;  // when each ends, soonest first
  secure::Seal::Buffer opened_{};
  secure::Seal::Buffer sealed_{};
};

}  // namespace framelock::server
