#pragma once

// Both ends of the network protocol agree on these, as well as on wire.proto.

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "sim/level.h"

// These are declared here so that headers need not include Protobuf's.
namespace framelock::wire {
class Briefing;
class ClientDatagram;
class ClientMessage;
class Goodbye;
class Hello;  // NOLINT(bugprone-forward-declaration-namespace): the cable's is another.
class Open;
class Relay;
class Roster;
class ServerDatagram;
class ServerMessage;
class Sync;
class Welcome;
enum Goodbye_Reason : int;
enum Roster_Absence : int;
}  // namespace framelock::wire

namespace framelock::protocol {

// Version 2 added rooms of a ROM, watchers, rematches and taking a seat again. Peers of version 1
// still play one race with those of any other.
inline constexpr std::uint32_t version = 2;
inline constexpr std::uint32_t oldest_version = 1;

// A Time is a duration, or a moment on a steady clock.
using Time = std::chrono::microseconds;

inline Time steady_time() {
  return std::chrono::duration_cast<Time>(std::chrono::steady_clock::now().time_since_epoch());
}

// A frame is 280,896 cycles at 2^24 Hz.
inline constexpr Time frame_time{16'743};

// The server keeps a silent player's seat for this long.
inline constexpr std::chrono::seconds resume_time{10};

inline constexpr std::size_t token_bytes = 16;

// This limits a Hello or a Welcome, which may hold the largest pack.
inline constexpr std::size_t max_greeting_bytes = sim::max_level_tiles + 34 * std::size_t{1024};

// A room plays at most this many packs in turn. Together they must fit in a Hello.
inline constexpr std::size_t max_room_packs = 64;

// This limits every other message from a client, and every datagram.
inline constexpr std::size_t max_message_bytes = 1200;

// A Sync or a Relay holds at most this many pads of one seat, and this many hashes.
inline constexpr std::uint32_t max_sync_frames = 128;

inline std::span<const std::uint8_t> as_bytes(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

}  // namespace framelock::protocol
