#pragma once

// The people of one game: who sits where, when it starts, and who has gone.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "net/protocol/match.h"
#include "net/server/connections.h"
#include "net/server/referee.h"
#include "net/server/relayer.h"
#include "sim/engine/any_pack.h"

namespace framelock::server {

// What every room shares.
struct Services {
  Outside& outside;
  Metrics& metrics;
  Connections& connections;
  Relayer& relayer;
};

// What is wrong with the room that a host asks for, if anything.
std::optional<Refusal> check_open(const wire::Hello& hello);

// Why a client cannot play by these rules, if it cannot.
std::optional<Refusal> check_can_play(const wire::Hello& hello, const sim::Rules& rules);

class Room {
 public:
  // `open` has passed `check_open`.
  Room(const Services& services, std::uint32_t number, std::string code, const wire::Open& open,
       Time now);
  Room(const Room&) = delete;  // the rules point into the pack

  const std::string& code() const { return code_; }
  const sim::Rules& rules() const { return rules_; }
  std::size_t pack_bytes() const { return pack_.size(); }
  bool is_closed() const { return closed_; }

  // Each gives the connection a seat, or returns why not.
  std::optional<Refusal> join(ConnectionId id, Time now);
  std::optional<Refusal> resume(ConnectionId id, std::string_view token, Time now);

  void receive(ConnectionId id, const wire::ClientMessage& message, Time now);

  // Returns false, and does nothing, unless the datagram speaks for a seat.
  bool receive_datagram(const Peer& from, std::string_view token, const wire::Sync& sync, Time now);

  void send_relays(Time now);
  void tick(Time now);
  void close(const Refusal& refusal);

 private:
  struct Seat {
    bool taken = false;  // by a player who has not gone
    Route route;
    MessageRate datagram_rate;
    Time trip{};
    bool relay_due = false;
    bool answer_on_stream = false;
    std::optional<Time> asked_for_state_at;
  };

  std::optional<std::size_t> seat_with(std::string_view token) const;
  void welcome(std::size_t seat, ConnectionId id, bool with_pack, Time now);
  void take_sync(std::size_t seat, const wire::Sync& sync, Time now);
  void start_if_ready(Time now);
  void ask_for_state(std::size_t seat);
  void report_desync(std::size_t seat, std::string_view their_state, Time now);
  void watch(std::size_t seat, Time now);
  void remove(std::size_t seat, const Refusal& refusal, Time now);
  void send_roster();
  void broadcast(const wire::ServerMessage& message);
  void save_match();
  void log(Severity severity, std::string_view what);

  Services services_;
  std::uint32_t number_;
  std::string code_;
  std::string pack_;
  sim::Rules rules_;
  std::optional<std::uint32_t> input_delay_;
  std::vector<Seat> seats_;
  Time opened_at_;
  bool closed_ = false;

  // From the start of the game.
  std::optional<protocol::MatchWriter> match_;
  Outside::Append append_;  // empty once it has failed
  Time saved_at_{};
  std::uint32_t saved_frames_ = 0;
  std::unique_ptr<Referee> referee_;
};

}  // namespace framelock::server
