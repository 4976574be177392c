#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "net/protocol/protocol.h"
#include "net/server/server_io.h"

namespace framelock::bench {

using protocol::Time;

// Sharing sockets spares the crowd system calls. It makes no difference to the server.
inline constexpr std::size_t players_per_socket = 64;

// Each player has an address of its own on loopback, as the server's limits expect.
inline server::Peer::Ip address_of_player(std::size_t index) {
  server::Peer::Ip ip{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xFF, 0xFF, 127, 1};
  ip[14] = static_cast<std::uint8_t>(index >> 8);
  ip[15] = static_cast<std::uint8_t>(index);
  return ip;
}

inline std::size_t player_at(const server::Peer::Ip& ip) {
  return std::size_t{ip[14]} << 8 | ip[15];
}

enum class Kind : std::uint8_t { windows, browsers };

// These count datagrams at their sealed sizes, or the messages that stand in for them on lanes.
struct Traffic {
  std::uint64_t datagrams = 0;
  std::uint64_t bytes = 0;

  void add(std::size_t size) {
    ++datagrams;
    bytes += size;
  }
};

struct Tally {
  std::uint64_t frames_due = 0;  // over all players
  std::uint64_t frames_played = 0;
  Traffic up;
  Traffic down;
  std::vector<Time> relay_times;  // from one player sending a pad to another having it
};

// Rooms of four players who speak the whole protocol, but replay one game instead of simulating.
// Each keeps its own phase within the frame, which leaves the server the least to batch.
class Crowd {
 public:
  // The server listens on this port of 127.0.0.1. `longest` bounds all the play there will be.
  Crowd(std::uint16_t port, Kind kind, int rooms, Time longest);
  ~Crowd();

  bool has_all_lanes() const;

  Tally play(Time length);

 private:
  struct Parts;

  std::unique_ptr<Parts> parts_;
};

}  // namespace framelock::bench
