#pragma once

// What both ends of the network protocol agree on, beside wire.proto.

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "sim/level.h"

// Declared here so that headers need not include Protobuf's.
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

// A span of time, or a moment on a steady clock.
using Time = std::chrono::microseconds;

inline Time steady_time() {
  return std::chrono::duration_cast<Time>(std::chrono::steady_clock::now().time_since_epoch());
}

// 280,896 cycles at 2^24 Hz.
inline constexpr Time frame_time{16'743};

// How long a seat is kept for a player who is not heard.
inline constexpr std::chrono::seconds resume_time{10};

inline constexpr std::size_t token_bytes = 16;

// A Hello or a Welcome, which may hold the largest pack.
inline constexpr std::size_t max_greeting_bytes = sim::max_level_tiles + 34 * std::size_t{1024};

// The most packs that a room plays in turn. Together they must fit in a Hello.
inline constexpr std::size_t max_room_packs = 64;

// Any other message of a client, and any datagram.
inline constexpr std::size_t max_message_bytes = 1200;

// The most pads of one seat, and the most hashes, in a Sync or a Relay.
inline constexpr std::uint32_t max_sync_frames = 128;

inline std::span<const std::uint8_t> as_bytes(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

}  // namespace framelock::protocol
