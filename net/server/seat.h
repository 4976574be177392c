#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "net/server/lane_set.h"
#include "net/server/limits.h"
#include "net/server/server_io.h"
#include "net/server/token.h"

namespace framelock::server {

// A route says how to reach one seat's client.
struct Route {
  Token token;
  ConnectionId connection = 0;  // the latest, which may have closed
  // Only datagrams from the connection's IP address count. The rest of `peer` is the latest one's.
  Peer peer{};
  Time datagram_at{};
  Time heard_at{};  // by stream, lane or datagram
  Time relayed_at{};
  std::uint32_t clock_ms = 0;  // the client's latest
  Time clock_at{};             // when that came
  bool needs_stream = true;
};

// A Seat is what a room knows of one player.
struct Seat {
  bool taken = false;  // by a player who has not gone
  std::string name;
  bool is_browser = false;
  Token key;  // it lets another client of the same player take the seat
  Route route;
  LaneSet lanes;
  MessageRate datagram_rate;
  std::string save;
  bool keeps_save_private = false;  // from watchers

  bool has_synced = false;  // so the player has the key
  std::uint32_t ping_ms = 0;

  // The latest Roster said this.
  struct Shown {
    bool is_away = false;
    std::uint32_t ping_ms = 0;
  } shown;

  std::optional<Time> relay_due_since;
  bool answer_on_stream = false;

  // These start afresh with each game.
  struct PerGame {
    Time trip{};
    bool is_playing = false;
    wire::Roster_Absence absence{};
    Time pad_at{};       // when its latest new pad came
    Time catch_up_by{};  // until then, the others wait while it takes in a briefing
    std::optional<Time> asked_for_state_at;
  } game;

  void owe_relay(Time now) { relay_due_since = relay_due_since.value_or(now); }
};

// Returns whether the listener's relay should wait for another pad, to save a datagram. Each seat
// sends one pad a frame, so it is known when the next will come.
inline bool is_worth_holding(const Seat& listener, std::span<const Seat> seats, Time now) {
  const Time deadline = *listener.relay_due_since + max_relay_hold;
  if (listener.answer_on_stream || now >= deadline) return false;
  return std::ranges::any_of(seats, [&](const Seat& sender) {
    const Time expected = sender.game.pad_at + protocol::frame_time;
    return &sender != &listener && expected <= deadline && now <= expected + batch_interval;
  });
}

}  // namespace framelock::server
