#pragma once

// Everything that a client can use up has a bound here. docs/server.md lists them.

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>

#include "net/protocol/protocol.h"

namespace framelock::server {

using protocol::Time;

// An operator may change these bounds.
struct Limits {
  int rooms = 1000;
  int connections = 4096;
  int per_address = 64;  // connections, and rooms
  int watchers = 16;     // of one room
  // This bounds the ROMs that hosts share.
  std::size_t shared_rom_bytes = std::size_t{256} << 20;
};

// One address may open rooms until it holds a quarter of the memory for packs, or for shared ROMs.
// Its first ROM may be larger than that.
inline constexpr std::size_t addresses_to_fill = 4;

// This bounds three things separately: the packs, saves and startups of open rooms; messages that
// are still arriving; and the Welcomes and downloads that wait to be sent.
inline constexpr std::size_t max_pack_memory = 64 << 20;

// This bounds the input history that is kept for late joiners.
inline constexpr std::size_t max_history_memory = 128 << 20;

// These bound what may wait for the disk, and for the reader of the log.
inline constexpr std::size_t max_unwritten_bytes = 32 << 20;
inline constexpr std::size_t max_unwritten_lines = 4096;

// This bounds the unsent bytes of one connection, not counting a Welcome or a download.
inline constexpr std::size_t max_backlog_bytes = 64 << 10;

// A download is topped up while fewer bytes than this wait for its connection. TCP sets its speed.
inline constexpr std::size_t download_backlog_bytes = 128 << 10;

// One room answers this many lookups at a time.
inline constexpr std::size_t max_lookups = 32;

// A lane is refused once the server or the address has this share of its connections. At either
// limit, a lane is closed to let a newcomer in.
inline constexpr int lanes_up_to_percent = 75;

// The timeouts below are checked this often.
inline constexpr std::chrono::milliseconds tick_interval{50};

inline constexpr std::chrono::seconds idle_time{10};   // between whole messages
inline constexpr std::chrono::minutes lobby_time{15};  // for a room to fill
inline constexpr std::chrono::seconds stall_time{15};  // for pads that everyone is waiting for
inline constexpr std::chrono::seconds state_request_time{5};  // for the state behind a wrong hash

inline constexpr std::chrono::minutes briefing_time{2};  // for a seat to catch up with its game
inline constexpr std::chrono::seconds writing_time{1};   // for the match, before a goodbye
inline constexpr std::chrono::seconds footage_time{30};  // for a watcher to take a game's end

// An upload that brings nothing for this long is dropped. Its host may be away for nearly as long.
inline constexpr std::chrono::seconds upload_stall_time = protocol::away_time + idle_time;

// A seat that is silent for this long is shown as away, and no game starts.
inline constexpr std::chrono::milliseconds away_silence{1500};

// A change of ping alone sends a Roster at most this often.
inline constexpr std::chrono::seconds ping_interval{2};

// Relays stop this soon after the client's datagrams do, so getting one proves that both ways work.
// The same goes for each lane.
inline constexpr std::chrono::milliseconds datagram_lease{250};

// A seat with no connection can be taken again once its datagrams have stopped for this long.
inline constexpr std::chrono::milliseconds rejoin_silence{250};

// A newcomer waits this long for such a seat, so that TCP can repeat a lost close a few times.
inline constexpr std::chrono::seconds rejoin_wait{3};

// A relay may wait this long for another seat's pad that is about to come.
inline constexpr std::chrono::milliseconds max_relay_hold{4};

// Under load, events are gathered for this long and then handled together.
inline constexpr std::chrono::microseconds batch_interval{1000};

// A seat's pads may run this many frames ahead.
inline constexpr std::uint32_t max_ahead_of_others = 60;
inline constexpr std::uint32_t max_ahead_of_heard = 120;  // of the others' acknowledged pads
inline constexpr std::uint32_t max_ahead_of_hashes = 180;

// Allows `Burst` events at once, and one more for each interval that passes.
template <std::int64_t Burst, std::int64_t IntervalMs>
class Rate {
 public:
  bool allows(Time now) const { return refilled_at_ - now <= (Burst - 1) * interval; }
  bool is_refilled(Time now) const { return refilled_at_ <= now; }

  bool spend(Time now) {
    if (!allows(now)) return false;
    refilled_at_ = std::max(refilled_at_, now) + interval;
    return true;
  }

 private:
  static constexpr std::chrono::milliseconds interval{IntervalMs};

  Time refilled_at_{};
};

using MessageRate = Rate<1000, 4>;   // of one connection, and of one seat's datagrams
using GuessRate = Rate<10, 1000>;    // wrong room codes from one address
using RequestRate = Rate<1000, 50>;  // HTTP requests from one address; a page takes about 50
using LogRate = Rate<100, 100>;      // lines about connections that were turned away

}  // namespace framelock::server
