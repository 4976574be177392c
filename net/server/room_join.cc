// This part of Room decides who is let in, and sends them their first messages.

#include <fmt/core.h>

#include <utility>

#include "net/protocol/wire.pb.h"
#include "net/server/room.h"

namespace framelock::server {

using wire::Goodbye;

namespace {

Refusal history_forgotten() {
  return {Goodbye::SERVER_FULL, "the server no longer holds the start of this game"};
}

Refusal save_is_private() {
  return {Goodbye::PRIVATE_SAVE,
          "a watcher would be sent a player's save, and that player did not give --share-save"};
}

}  // namespace

std::optional<Refusal> Room::join(ConnectionId id, const wire::Hello& hello, Time now) {
  if (auto refusal = playlist_.check_guest(hello)) return refusal;
  return admit({.connection = id,
                .version = version_of(hello),
                .save = hello.save(),
                .keeps_save_private = !hello.save().empty() && !hello.shares_save(),
                .is_host = hello.has_open(),
                .deadline = now + rejoin_wait},
               now);
}

// A killed program's last packets may arrive after its successor's Hello, and in any order. So a
// newcomer who may be that successor waits, in place of being refused or given another seat.
std::optional<Refusal> Room::admit(Newcomer newcomer, Time now) {
  const auto free = referee_ ? seats_.end() : std::ranges::find(seats_, false, &Seat::taken);
  bool is_in_doubt = false;
  for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
    const Seat& player = seats_[seat];
    if (!may_retake(player, newcomer)) continue;
    const bool is_connected = services_.connections.find(player.route.connection) != nullptr;
    if (!is_connected && now - player.route.heard_at > rejoin_silence) {
      return give_seat(seat, std::move(newcomer), now);
    }
    is_in_doubt |= !is_connected || free == seats_.end();
  }
  if (is_in_doubt && now < newcomer.deadline) {
    services_.connections.find(newcomer.connection)->room = number_;
    waiting_.push_back(std::move(newcomer));
    return std::nullopt;
  }
  if (free == seats_.end()) return Refusal{Goodbye::ROOM_FULL, "the room is full"};
  return give_seat(free - seats_.begin(), std::move(newcomer), now);
}

void Room::admit_waiting(Time now) {
  for (Newcomer& newcomer : std::exchange(waiting_, {})) {
    const ConnectionId id = newcomer.connection;
    if (services_.connections.find(id) == nullptr) continue;
    if (const auto refusal = admit(std::move(newcomer), now)) {
      services_.connections.dismiss(id, *refusal);
    }
  }
}

// A program that was killed has lost its token, so its seat is known by its address.
bool Room::may_retake(const Seat& seat, const Newcomer& newcomer) const {
  const bool can_catch_up = newcomer.version > protocol::oldest_version;
  const Peer& peer = services_.connections.find(newcomer.connection)->peer;
  return seat.taken && origin_of(seat.route.peer) == origin_of(peer) &&
         (can_catch_up || !referee_) && !seat.game.asked_for_state_at;
}

std::optional<Refusal> Room::give_seat(std::size_t seat, Newcomer newcomer, Time now) {
  Seat& player = seats_[seat];
  if (player.game.is_playing && !match_recorder_->history()->is_whole()) return history_forgotten();

  log(Severity::info, fmt::format("player {} {} on connection {}", seat + 1,
                                  player.taken ? "came back" : "joined", newcomer.connection));
  if (player.taken) ++services_.metrics.resumes;
  player = {.taken = true,
            .version = newcomer.version,
            .route = {Token(services_.io.random(protocol::token_bytes))},
            .save = std::move(newcomer.save),
            .keeps_save_private = newcomer.keeps_save_private,
            .game = referee_ ? player.game : Seat::PerGame{}};
  if (player.keeps_save_private) spectators_.dismiss_watchers(save_is_private());
  welcome(seat, newcomer.connection, /*with_packs=*/!newcomer.is_host,
          /*is_retaken=*/player.game.is_playing, now);
  if (player.game.is_playing) {
    player.game.catch_up_by = now + briefing_time;
    brief(seat);
  }
  return std::nullopt;
}

std::optional<Refusal> Room::resume(ConnectionId id, const wire::Hello& hello, Time now) {
  const auto seat = seat_with(hello.resume().token());
  if (!seat) return Refusal{Goodbye::DROPPED, "the seat is no longer held"};
  const Seat& player = seats_[*seat];
  // The Hello of a connection that the client has given up on can come after that of its next.
  if (id < player.route.connection) {
    return Refusal{Goodbye::IDLE, "the seat has a newer connection"};
  }
  services_.connections.dismiss(player.route.connection,
                                {Goodbye::REPLACED, "the seat has moved to a new connection"});
  ++services_.metrics.resumes;
  welcome(*seat, id, /*with_packs=*/false, /*is_retaken=*/false, now);
  if (hello.needs_briefing() && player.game.is_playing) brief(*seat);
  if (player.game.asked_for_state_at) ask_for_state(*seat);
  return std::nullopt;
}

std::optional<Refusal> Room::watch(ConnectionId id, const wire::Hello& hello) {
  if (auto refusal = playlist_.check_guest(hello)) return refusal;
  if (holds_private_save()) return save_is_private();
  if (std::cmp_greater_equal(spectators_.watcher_count(), services_.limits.watchers)) {
    return Refusal{Goodbye::ROOM_FULL, fmt::format("the room has reached its limit of {} watchers",
                                                   services_.limits.watchers)};
  }
  if (match_recorder_ && !match_recorder_->history()->is_whole()) return history_forgotten();
  services_.connections.find(id)->room = number_;
  wire::ServerMessage message;
  write_welcome(message, /*with_packs=*/false, version_of(hello));
  services_.connections.send(id, message);
  spectators_.add_watcher(id);
  return std::nullopt;
}

bool Room::holds_private_save() const {
  return is_match_private_ || std::ranges::any_of(seats_, [](const Seat& seat) {
           return seat.taken && seat.keeps_save_private;
         });
}

std::optional<std::size_t> Room::seat_with(std::string_view token) const {
  for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
    if (seats_[seat].taken && seats_[seat].route.token.matches(token)) return seat;
  }
  return std::nullopt;
}

std::optional<std::size_t> Room::seat_on(ConnectionId id) const {
  for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
    if (seats_[seat].taken && seats_[seat].route.connection == id) return seat;
  }
  return std::nullopt;
}

void Room::on_disconnected(ConnectionId id) {
  spectators_.remove(id);
  if (const auto seat = seat_on(id)) seats_[*seat].route.connection = 0;
}

wire::Welcome& Room::write_welcome(wire::ServerMessage& message, bool with_packs,
                                   std::uint32_t version) const {
  wire::Welcome& welcome = *message.mutable_welcome();
  welcome.set_player_count(static_cast<std::uint32_t>(seats_.size()));
  welcome.set_code(code_);
  if (with_packs && !playlist_.rom()) welcome.set_pack(playlist_.pack(game_));
  if (version == protocol::oldest_version) return welcome;
  welcome.set_version(protocol::version);
  welcome.set_game(game_);
  welcome.set_guards_saves(playlist_.rom().has_value());
  for (std::uint32_t later = 1; with_packs && later < playlist_.packs().size(); ++later) {
    welcome.add_next_packs(playlist_.pack(game_ + later));
  }
  return welcome;
}

void Room::welcome(std::size_t seat, ConnectionId id, bool with_packs, bool is_retaken, Time now) {
  Connection& connection = *services_.connections.find(id);
  connection.room = number_;
  Route& route = seats_[seat].route;
  route = {.token = route.token,
           .connection = id,
           .peer = {connection.peer.ip},
           .heard_at = now,
           .clock_at = now};

  wire::ServerMessage message;
  wire::Welcome& welcome = write_welcome(message, with_packs, seats_[seat].version);
  welcome.mutable_ticket()->set_room(number_);
  welcome.mutable_ticket()->set_token(std::string(route.token.view()));
  welcome.set_seat(static_cast<std::uint32_t>(seat));
  welcome.set_is_retaken(is_retaken);
  services_.connections.send(id, message);
  send_roster();
}

void Room::brief(std::size_t seat) {
  const Seat& player = seats_[seat];
  match_recorder_->save();
  wire::ServerMessage message;
  message.mutable_briefing()->set_match_bytes(match_recorder_->history()->size());
  referee_->write_briefing(seat, *message.mutable_briefing());
  services_.connections.send(player.route.connection, message);
  spectators_.brief(player.route.connection);
}

}  // namespace framelock::server
