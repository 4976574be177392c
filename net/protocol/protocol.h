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
class ClientMessage;
class Hello;
class Open;
class Relay;
class Roster;
class ServerMessage;
class Sync;
class Welcome;
enum Goodbye_Reason : int;
}  // namespace framelock::wire

namespace framelock::protocol {

// Rises when a peer of the version before could no longer follow.
inline constexpr std::uint32_t version = 1;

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

// Any other message, and any datagram.
inline constexpr std::size_t max_message_bytes = 1200;

// The most pads, and the most hashes, in a Sync.
inline constexpr std::uint32_t max_sync_frames = 128;

inline std::span<const std::uint8_t> as_bytes(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

}  // namespace framelock::protocol
