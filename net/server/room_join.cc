// This part of Room decides who is let in, and sends them their first messages.

#include <fmt/core.h>

#include <utility>

#include "net/protocol/room_code.h"
#include "net/protocol/wire.pb.h"
#include "net/server/room.h"

namespace framelock::server {

using wire::Goodbye;

namespace {

Refusal history_forgotten() {
  return {Goodbye::SERVER_FULL, "the server no longer holds the start of this game"};
}

Refusal seat_has_gone() { return {Goodbye::DROPPED, "the seat is no longer held"}; }

// The client may have given up on a connection whose Hello comes after that of its next.
Refusal hello_was_overtaken() { return {Goodbye::IDLE, "the seat has a newer connection"}; }

Refusal save_is_private() {
  return {Goodbye::PRIVATE_SAVE,
          "a watcher would be sent a player's save, which that player has not shared"};
}

}  // namespace

std::optional<Refusal> Room::join(ConnectionId id, const wire::Hello& hello, Time now) {
  if (auto refusal = playlist_.check_guest(hello)) return refusal;
  Newcomer newcomer{.connection = id,
                    .name = hello.name(),
                    .is_browser = hello.is_browser(),
                    .save = hello.save(),
                    .keeps_save_private = !hello.save().empty() && !hello.shares_save(),
                    .is_host = hello.has_open(),
                    .shared_rom_bytes = hello.shared_rom_bytes(),
                    .deadline = now + rejoin_wait};
  if (hello.has_seat_key() && !newcomer.is_host) {
    return retake(hello.seat_key(), std::move(newcomer), now);
  }
  return admit(std::move(newcomer), now);
}

std::optional<Refusal> Room::retake(std::string_view key, Newcomer newcomer, Time now) {
  const auto seat = std::ranges::find_if(seats_, [&](const Seat& each) {
    return each.taken && each.key.matches(key) && !each.game.asked_for_state_at;
  });
  if (seat == seats_.end()) {
    return Refusal{Goodbye::STALE_TICKET,
                   "your seat is no longer held; join the room again as a new player"};
  }
  if (newcomer.connection < seat->route.connection) return hello_was_overtaken();
  return give_seat(seat - seats_.begin(), std::move(newcomer), seat->key, now);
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
      return give_seat(seat, std::move(newcomer), new_key(), now);
    }
    is_in_doubt |= !is_connected || free == seats_.end();
  }
  if (is_in_doubt && now < newcomer.deadline) {
    services_.connections.find(newcomer.connection)->room = number_;
    waiting_.push_back(std::move(newcomer));
    return std::nullopt;
  }
  if (free == seats_.end()) return Refusal{Goodbye::ROOM_FULL, "the room is full"};
  return give_seat(free - seats_.begin(), std::move(newcomer), new_key(), now);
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

// A window that was killed has lost its key, so its seat is known by its address. A browser keeps
// its key.
bool Room::may_retake(const Seat& seat, const Newcomer& newcomer) const {
  const Peer& peer = services_.connections.find(newcomer.connection)->peer;
  return seat.taken && !seat.is_browser && !newcomer.is_browser &&
         origin_of(seat.route.peer) == origin_of(peer) && !seat.game.asked_for_state_at;
}

// A key has the letters of a room code, so that it can be kept as text. That makes 80 bits.
Token Room::new_key() {
  return Token(protocol::make_room_code(services_.io.random(protocol::token_bytes)));
}

std::optional<Refusal> Room::give_seat(std::size_t seat, Newcomer newcomer, Token key, Time now) {
  Seat& player = seats_[seat];
  if (player.game.is_playing && !match_recorder_->history()->is_whole()) return history_forgotten();

  log(Severity::info, fmt::format("player {} {} on connection {}", seat + 1,
                                  player.taken ? "came back" : "joined", newcomer.connection));
  if (seat == 0 && newcomer.shared_rom_bytes != shared_rom_bytes()) drop_unfinished_rom(now);
  if (player.taken) {
    ++services_.metrics.resumes;
    close_lanes(player);
    services_.connections.dismiss(
        player.route.connection, {Goodbye::RETAKEN, "the seat has moved to another tab or device"});
  }
  // The newcomer's save may be from the middle of the running game.
  if (referee_) {
    newcomer.save = std::move(player.save);
    newcomer.keeps_save_private = player.keeps_save_private;
  }
  player = {.taken = true,
            .name = std::move(newcomer.name),
            .is_browser = newcomer.is_browser,
            .key = key,
            .route = {Token(services_.io.random(protocol::token_bytes))},
            .save = std::move(newcomer.save),
            .keeps_save_private = newcomer.keeps_save_private,
            .has_synced = player.taken && player.has_synced,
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
  if (!seat) return seat_has_gone();
  const Seat& player = seats_[*seat];
  if (id < player.route.connection) return hello_was_overtaken();
  services_.connections.dismiss(player.route.connection,
                                {Goodbye::REPLACED, "the seat has moved to a new connection"});
  ++services_.metrics.resumes;
  welcome(*seat, id, /*with_packs=*/false, /*is_retaken=*/false, now);
  if (hello.needs_briefing() && player.game.is_playing) brief(*seat);
  if (player.game.asked_for_state_at) ask_for_state(*seat);
  return std::nullopt;
}

std::optional<Refusal> Room::add_lane(ConnectionId id, std::string_view token, Time now) {
  const auto seat = seat_with(token);
  if (!seat) return seat_has_gone();
  services_.connections.find(id)->room = number_;
  services_.connections.dismiss(seats_[*seat].lanes.add(id, now),
                                {Goodbye::REPLACED, "the seat has newer lanes"});
  return std::nullopt;
}

std::optional<Refusal> Room::watch(ConnectionId id, const wire::Hello& hello, Time now) {
  if (auto refusal = playlist_.check_guest(hello)) return refusal;
  if (holds_private_save()) return save_is_private();
  if (std::cmp_greater_equal(spectators_.watcher_count(), services_.limits.watchers)) {
    return Refusal{Goodbye::ROOM_FULL, fmt::format("the room has reached its limit of {} watchers",
                                                   services_.limits.watchers)};
  }
  if (match_recorder_ && !match_recorder_->history()->is_whole()) return history_forgotten();
  services_.connections.find(id)->room = number_;
  wire::ServerMessage message;
  write_welcome(message);
  services_.connections.send(id, message);
  services_.connections.send(id, roster(now));
  spectators_.add_watcher(id);
  shown_watchers_.reset();
  return std::nullopt;
}

std::optional<Refusal> Room::look_up(ConnectionId id, Time now) {
  if (lookups_.count() >= max_lookups) {
    return Refusal{Goodbye::SERVER_FULL, "too many people are opening this room; try again soon"};
  }
  services_.connections.find(id)->room = number_;
  wire::ServerMessage message;
  wire::Welcome& welcome = write_welcome(message);
  if (playlist_.rom()) playlist_.rom()->write(*welcome.mutable_rom());
  welcome.set_startup(playlist_.startup());
  services_.connections.send(id, message);
  services_.connections.send(id, roster(now));
  lookups_.add(id);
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
  lookups_.remove(id);
  for (Seat& seat : seats_) {
    if (LaneSet::Lane* lane = seat.lanes.find(id)) *lane = {};
  }
}

wire::Welcome& Room::write_welcome(wire::ServerMessage& message) const {
  wire::Welcome& welcome = *message.mutable_welcome();
  welcome.set_player_count(static_cast<std::uint32_t>(seats_.size()));
  welcome.set_code(code_);
  welcome.set_public_url(services_.public_url);
  welcome.set_game(game_);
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
  wire::Welcome& welcome = write_welcome(message);
  welcome.mutable_ticket()->set_room(number_);
  welcome.mutable_ticket()->set_token(std::string(route.token.view()));
  welcome.set_seat(static_cast<std::uint32_t>(seat));
  welcome.set_is_retaken(is_retaken);
  welcome.set_seat_key(std::string(seats_[seat].key.view()));
  for (std::uint32_t later = 0; with_packs && later < playlist_.packs().size(); ++later) {
    *(later == 0 ? welcome.mutable_pack() : welcome.add_next_packs()) =
        playlist_.pack(game_ + later);
  }
  if (seat == 0 && shared_rom_ && !shared_rom_->is_whole()) {
    welcome.set_upload_from(static_cast<std::uint32_t>(shared_rom_->received().size()));
    connection.chunks_due = shared_rom_->chunks_due();
  }
  services_.connections.send(id, message);
  send_roster(now);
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
