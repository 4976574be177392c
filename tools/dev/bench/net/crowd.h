#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "net/protocol/protocol.h"

namespace framelock::bench {

using protocol::Time;

// Sharing sockets spares the crowd system calls. It makes no difference to the server.
inline constexpr std::size_t players_per_socket = 64;

// These count UDP only.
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
  Crowd(std::uint16_t port, int rooms, Time longest);
  ~Crowd();

  Tally play(Time length);

 private:
  struct Parts;

  std::unique_ptr<Parts> parts_;
};

}  // namespace framelock::bench
