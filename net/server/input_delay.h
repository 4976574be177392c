#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <vector>

#include "net/link/linked_game.h"
#include "net/link/packets.h"
#include "net/protocol/protocol.h"

namespace framelock::server {

// How long a pad takes between the farthest two players with these round trips to the server.
inline protocol::Time longest_path(std::vector<protocol::Time> trips) {
  std::ranges::sort(trips, std::greater{});
  return (trips[0] + trips[1]) / 2;
}

// The least input delay at which framelock's own ROM seldom stalls.
inline std::uint32_t input_delay_for(protocol::Time path) {
  // For the cable at each end, and for a packet or two that have to be repeated.
  constexpr std::int64_t overhead_frames = 5;
  const std::int64_t frames = path / protocol::frame_time + overhead_frames;
  return static_cast<std::uint32_t>(
      std::clamp<std::int64_t>(frames - link::max_rollback, 1, link::max_input_delay));
}

}  // namespace framelock::server
