#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "net/server/limits.h"
#include "net/server/server_io.h"

namespace framelock::server {

// Holds one seat's lanes, the connections that stand in for a browser's datagrams.
class LaneSet {
 public:
  struct Lane {
    ConnectionId connection = 0;  // 0 for none
    Time heard_at{};
  };

  // Puts the lane in place of the most silent one. Returns that one's connection, or 0.
  ConnectionId add(ConnectionId id, Time now) {
    Lane& place = *std::ranges::min_element(lanes_, {}, &Lane::heard_at);
    return std::exchange(place, {id, now}).connection;
  }

  Lane* find(ConnectionId id) {
    const auto found = std::ranges::find(lanes_, id, &Lane::connection);
    return found == lanes_.end() ? nullptr : &*found;
  }

  // Returns the next of the lanes that the client is using, or 0.
  ConnectionId take_turn(Time now) {
    for (std::size_t tries = 0; tries < lanes_.size(); ++tries) {
      const Lane& lane = lanes_[turn_ = (turn_ + 1) % lanes_.size()];
      if (lane.connection != 0 && now - lane.heard_at < datagram_lease) return lane.connection;
    }
    return 0;
  }

  std::uint32_t next_serial() { return ++serial_; }
  const auto& all() const { return lanes_; }

 private:
  std::array<Lane, protocol::max_lanes> lanes_{};
  std::size_t turn_ = 0;
  std::uint32_t serial_ = 0;
};

}  // namespace framelock::server
