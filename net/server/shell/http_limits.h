#pragma once

// These bound what a client can use up beneath the game's protocol. docs/server.md lists them.

#include <chrono>
#include <cstddef>

#include "net/server/limits.h"

namespace framelock::server {

inline constexpr std::size_t max_request_bytes = 16 << 10;  // its line and headers; it has no body

// Each such piece of a file counts as a request, so it must be taken within `idle_time`.
inline constexpr std::size_t file_piece_bytes = 128 << 10;

// These bound the bytes that carry no message: handshakes, framing and pings.
inline constexpr std::size_t overhead_burst_bytes = 128 << 10;
inline constexpr std::size_t overhead_bytes_per_second = 32 << 10;

using HandshakeRate = Rate<200, 50>;  // from one address

// Even with an RSA-4096 key, the last of these is answered before its client gives up.
inline constexpr int max_waiting_handshakes = 256;

// A closed connection has this long to take its last bytes.
inline constexpr std::chrono::milliseconds linger_time{500};

// So many refused connections at once may finish their handshakes to be told why, in so much time.
inline constexpr int max_refusals = 4;
inline constexpr std::chrono::seconds refusal_time{2};

// A connection's datagrams are accepted for this long after it has closed.
inline constexpr std::chrono::minutes key_linger_time{1};

// Datagrams may come from a new port once the old one has been silent for this long.
inline constexpr std::chrono::milliseconds port_silence{100};

}  // namespace framelock::server
