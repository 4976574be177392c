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
class Ticket;
class Welcome;
enum Goodbye_Reason : int;
enum Roster_Absence : int;
}  // namespace framelock::wire

namespace framelock::protocol {

// Both ends must have the same version.
inline constexpr std::uint32_t version = 3;

// A Time is a duration, or a moment on a steady clock.
using Time = std::chrono::microseconds;

inline Time steady_time() {
  return std::chrono::duration_cast<Time>(std::chrono::steady_clock::now().time_since_epoch());
}

// A frame is 280,896 cycles at 2^24 Hz.
inline constexpr Time frame_time{16'743};

// The server keeps a silent player's seat for this long.
inline constexpr std::chrono::seconds resume_time{10};

// Outside a game it keeps a browser's for this long, since a phone freezes a page that is not
// shown.
inline constexpr std::chrono::seconds away_time{180};

inline constexpr std::size_t token_bytes = 16;

// This limits a Hello or a Welcome, which may hold the largest pack.
inline constexpr std::size_t max_greeting_bytes = sim::max_level_tiles + 34 * std::size_t{1024};

// A room plays at most this many packs in turn. Together they must fit in a Hello.
inline constexpr std::size_t max_room_packs = 64;

// This limits every other message from a client, and every datagram.
inline constexpr std::size_t max_message_bytes = 1200;

// These limit what a host gives the server for its guests' browsers.
inline constexpr std::size_t max_startup_bytes = 256 << 10;
inline constexpr std::size_t max_shared_rom_bytes = 32 << 20;

// A host uploads its ROM in pieces of this size. One takes 33 ms at 1 Mbit/s.
inline constexpr std::size_t upload_chunk_bytes = 4 << 10;

// A seat has at most this many lanes.
inline constexpr std::size_t max_lanes = 4;

// A Sync or a Relay holds at most this many pads of one seat, and this many hashes.
inline constexpr std::uint32_t max_sync_frames = 128;

inline std::span<const std::uint8_t> as_bytes(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

}  // namespace framelock::protocol
