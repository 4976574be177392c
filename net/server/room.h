#pragma once

// A room tracks who sits where, when each game starts and ends, and who has gone. room_join.cc
// admits connections, room_roster.cc tells them who is there, room_upload.cc takes a shared ROM,
// and room.cc has the rest.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "net/server/lookups.h"
#include "net/server/match_recorder.h"
#include "net/server/playlist.h"
#include "net/server/referee.h"
#include "net/server/seat.h"
#include "net/server/services.h"
#include "net/server/spectators.h"

namespace framelock::server {

class Room {
 public:
  // `host` has passed `Playlist::check`.
  Room(const Services& services, std::uint32_t number, std::string code, const wire::Hello& host,
       const Peer& host_peer, Time now);
  Room(const Room&) = delete;  // a game's rules point into its pack

  const std::string& code() const { return code_; }
  std::size_t held_bytes() const;  // of packs, saves and the startup
  std::size_t shared_rom_bytes() const { return shared_rom_ ? shared_rom_->size() : 0; }
  const Peer::Ip& host_origin() const { return host_origin_; }
  bool is_closed() const { return closed_; }

  // A closed room stays until its watchers have had the last game's end.
  bool is_empty() const { return closed_ && spectators_.watcher_count() == 0; }

  // Each lets the connection in, or returns why not. `join` may leave its answer to `tick`.
  std::optional<Refusal> join(ConnectionId id, const wire::Hello& hello, Time now);
  std::optional<Refusal> resume(ConnectionId id, const wire::Hello& hello, Time now);
  std::optional<Refusal> watch(ConnectionId id, const wire::Hello& hello, Time now);
  std::optional<Refusal> look_up(ConnectionId id, Time now);
  std::optional<Refusal> add_lane(ConnectionId id, std::string_view token, Time now);

  void receive(ConnectionId id, const wire::ClientMessage& message, Time now);
  void on_disconnected(ConnectionId id);

  // Returns false, and does nothing, unless the datagram speaks for a seat.
  bool receive_datagram(const Peer& from, std::string_view token, const wire::Sync& sync, Time now);

  // Returns whether it has held any relays back for a later call.
  bool send_relays(Time now);

  void tick(Time now);
  void close(const Refusal& refusal, Time now);

 private:
  // A newcomer is a player who has asked for a seat.
  struct Newcomer {
    ConnectionId connection = 0;
    std::string name;
    bool is_browser = false;
    std::string save;
    bool keeps_save_private = false;
    bool is_host = false;
    std::uint64_t shared_rom_bytes = 0;
    Time deadline{};  // for the room's answer
  };

  std::optional<std::size_t> seat_with(std::string_view token) const;
  std::optional<std::size_t> seat_on(ConnectionId id) const;
  std::optional<Refusal> admit(Newcomer newcomer, Time now);
  std::optional<Refusal> retake(std::string_view key, Newcomer newcomer, Time now);
  void admit_waiting(Time now);
  bool may_retake(const Seat& seat, const Newcomer& newcomer) const;
  Token new_key();
  std::optional<Refusal> give_seat(std::size_t seat, Newcomer newcomer, Token key, Time now);
  bool holds_private_save() const;
  wire::Welcome& write_welcome(wire::ServerMessage& message) const;
  void welcome(std::size_t seat, ConnectionId id, bool with_packs, bool is_retaken, Time now);
  void brief(std::size_t seat);

  void take_chunk(std::string_view chunk, Time now);
  void send_receipt();
  void drop_unfinished_rom(Time now);

  bool is_away(const Seat& seat, Time now) const;
  wire::ServerMessage roster(Time now) const;
  void send_roster(Time now);
  void send_roster_if_changed(Time now);

  bool receive_on_lane(ConnectionId id, const wire::Sync& sync, Time now);
  void close_lanes(Seat& seat);
  void take_sync(std::size_t seat, const wire::Sync& sync, Time now);
  void take_play(std::size_t seat, const wire::Sync& sync, Time now);
  void start_if_ready(Time now);
  void measure_path(Time now);
  protocol::MatchWriter begin_match() const;
  void ask_for_state(std::size_t seat);
  void report_desync(std::size_t seat, std::string_view their_state, Time now);
  void check_timeouts(std::size_t seat, Time now);
  std::string retire(std::size_t seat, wire::Roster_Absence absence, Time now);
  void remove(std::size_t seat, const Refusal& refusal, Time now);
  void end_game_if_deserted(Time now);
  void end_game(Time now);
  void send_relay(std::size_t seat, Time now);
  void broadcast(const wire::ServerMessage& message);
  void log(Severity severity, std::string_view what);

  Services services_;
  std::uint32_t number_;
  std::string code_;
  Playlist playlist_;
  std::vector<Seat> seats_;
  std::vector<Newcomer> waiting_;
  Spectators spectators_;
  Peer::Ip host_origin_;
  std::optional<SharedRom> shared_rom_;  // the first seat uploads it
  bool owes_receipt_ = false;
  Lookups lookups_;
  std::optional<std::size_t> shown_watchers_ = 0;  // empty if some have been shown another count
  Time roster_at_{};
  std::uint32_t game_ = 0;  // how many have been finished
  Time waiting_since_;
  bool closed_ = false;

  // These are valid only during a game.
  Time path_{};  // between the farthest two players
  Time path_at_{};
  bool is_match_private_ = false;  // it holds a private save, whose owner may have left
  std::unique_ptr<MatchRecorder> match_recorder_;
  std::unique_ptr<Referee> referee_;
};

}  // namespace framelock::server
