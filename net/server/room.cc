#include "net/server/room.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <functional>
#include <utility>

#include "net/protocol/wire.pb.h"

namespace framelock::server {
namespace {

using wire::Goodbye;
using wire::Roster;

// A client that is sent no new pads still needs its pings answered and its losses repaired.
constexpr std::chrono::milliseconds quiet_relay_interval{30};

constexpr std::chrono::milliseconds path_interval{500};

}  // namespace

Room::Room(const Services& services, std::uint32_t number, std::string code,
           const wire::Hello& host, const Peer& host_peer, Time now)
    : services_(services),
      number_(number),
      code_(std::move(code)),
      playlist_(host),
      seats_(host.open().player_count()),
      spectators_(services),
      host_origin_(origin_of(host_peer)),
      lookups_(services, shared_rom_),
      waiting_since_(now) {
  if (host.shared_rom_bytes() != 0) {
    shared_rom_.emplace(host.shared_rom_bytes(), services.metrics.shared_rom_bytes, now);
  }
  log(Severity::info,
      fmt::format("opened for {} players{}", seats_.size(), playlist_.rom() ? " of a ROM" : ""));
}

std::size_t Room::held_bytes() const {
  std::size_t bytes = playlist_.startup().size();
  for (const std::string& pack : playlist_.packs()) bytes += pack.size();
  for (const Seat& seat : seats_) bytes += seat.save.size();
  for (const Newcomer& newcomer : waiting_) bytes += newcomer.save.size();
  return bytes;
}

void Room::receive(ConnectionId id, const wire::ClientMessage& message, Time now) {
  if (message.has_sync() && receive_on_lane(id, message.sync(), now)) return;
  if (lookups_.has(id) && lookups_.receive(id, message)) return;
  if (message.has_seen()) return spectators_.take_seen(id, message.seen().bytes());
  const auto otherwise = [&] {
    return message.has_leave() ? Refusal{Goodbye::LEFT, "the player left"}
                               : Refusal{Goodbye::GARBAGE, "a message came out of turn"};
  };
  const auto seat = seat_on(id);
  if (!seat) {
    on_disconnected(id);
    return services_.connections.dismiss(id, otherwise());
  }
  Seat& sender = seats_[*seat];
  if (message.has_sync()) {
    sender.route.needs_stream = message.sync().needs_stream();
    sender.answer_on_stream = true;
    sender.owe_relay(now);
    take_sync(*seat, message.sync(), now);
  } else if (message.has_state() && sender.game.asked_for_state_at) {
    report_desync(*seat, message.state().world(), now);
  } else if (message.has_rom_chunk() && *seat == 0) {
    take_chunk(message.rom_chunk().rom(), now);
  } else {
    remove(*seat, otherwise(), now);
  }
}

// Returns false, and does nothing, unless the connection is a seat's lane.
bool Room::receive_on_lane(ConnectionId id, const wire::Sync& sync, Time now) {
  for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
    LaneSet::Lane* lane = seats_[seat].lanes.find(id);
    if (lane == nullptr) continue;
    lane->heard_at = now;
    if (seats_[seat].datagram_rate.spend(now)) take_sync(seat, sync, now);
    return true;
  }
  return false;
}

void Room::close_lanes(Seat& seat) {
  const LaneSet lanes = std::exchange(seat.lanes, {});
  for (const LaneSet::Lane& lane : lanes.all()) {
    services_.connections.dismiss(lane.connection, {Goodbye::LEFT, "the lane's client has gone"});
  }
}

bool Room::receive_datagram(const Peer& from, std::string_view token, const wire::Sync& sync,
                            Time now) {
  const auto seat = seat_with(token);
  if (!seat) return false;
  Seat& sender = seats_[*seat];
  // A player who could name any sender could aim the relays at a stranger.
  if (from.ip != sender.route.peer.ip || !sender.datagram_rate.spend(now)) return false;
  sender.route.peer = from;
  sender.route.datagram_at = now;
  take_sync(*seat, sync, now);
  return true;
}

void Room::take_sync(std::size_t seat, const wire::Sync& sync, Time now) {
  Seat& sender = seats_[seat];
  sender.route.heard_at = now;
  sender.has_synced = true;
  // A Sync that TCP had to resend is old, and would look like a slow round trip.
  if (sync.clock_ms() >= sender.route.clock_ms) {
    sender.route.clock_ms = sync.clock_ms();
    sender.route.clock_at = now;
    sender.ping_ms = sync.ping_ms();
  }
  if (now - sender.route.relayed_at >= quiet_relay_interval) sender.owe_relay(now);
  if (sync.game() != game_) return;
  sender.game.trip = std::chrono::milliseconds(sync.trip_ms());

  if (!referee_) return start_if_ready(now);
  if (!sender.game.is_playing) return;
  if (sync.is_catching_up()) {
    if (now < sender.game.catch_up_by) referee_->excuse_stall(now);
  } else if (!sync.is_done()) {
    take_play(seat, sync, now);
  } else if (!sender.game.asked_for_state_at) {
    log(Severity::info, fmt::format("player {} went back to the room{}", seat + 1,
                                    retire(seat, Roster::BACK_IN_ROOM, now)));
    send_roster(now);
    end_game_if_deserted(now);
  }
}

void Room::take_play(std::size_t seat, const wire::Sync& sync, Time now) {
  Seat& sender = seats_[seat];
  const std::uint32_t known = referee_->pad_count(seat);
  if (const auto fault = referee_->take(seat, sync, now)) {
    return remove(seat, {Goodbye::BAD_INPUT, fmt::format("the client is faulty: {}", *fault)}, now);
  }
  if (referee_->pad_count(seat) > known) {
    sender.game.pad_at = now;
    for (Seat& other : seats_) {
      if (&other != &sender && other.game.is_playing) other.owe_relay(now);
    }
  }
  if (const auto& quarrel = referee_->quarrel()) {
    ++services_.metrics.desyncs;
    log(Severity::error, quarrel->text());
    close({Goodbye::DESYNC, quarrel->text()}, now);
  } else if (referee_->disputed_frame(seat) != 0 && !sender.game.asked_for_state_at) {
    sender.game.asked_for_state_at = now;
    ask_for_state(seat);
  }
}

void Room::start_if_ready(Time now) {
  const auto is_ready = [&](const Seat& seat) {
    return seat.taken && seat.game.trip != Time{} && !is_away(seat, now);
  };
  if (!std::ranges::all_of(seats_, is_ready)) return;
  for (Seat& seat : seats_) seat.game.is_playing = true;
  measure_path(now);
  ++services_.metrics.matches;
  log(Severity::info, fmt::format("started game {}", game_ + 1));
  const std::string name = game_ == 0 ? code_ : fmt::format("{}-{}", code_, game_ + 1);
  is_match_private_ = holds_private_save();
  match_recorder_ = std::make_unique<MatchRecorder>(services_, number_, name, begin_match(), now);
  referee_ = std::make_unique<Referee>(
      playlist_.rom() ? nullptr
                      : std::make_unique<Simulation>(playlist_.rules(game_), seats_.size()),
      seats_.size(), match_recorder_->match(), now);
  spectators_.show(match_recorder_->history());
  send_roster(now);
  for (std::size_t seat = 0; playlist_.rom() && seat < seats_.size(); ++seat) {
    seats_[seat].game.catch_up_by = now + briefing_time;
    brief(seat);
  }
}

void Room::measure_path(Time now) {
  std::array<Time, sim::max_players> trips{};
  for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
    if (seats_[seat].game.is_playing) trips[seat] = seats_[seat].game.trip;
  }
  std::ranges::sort(trips, std::greater{});
  path_ = std::max<Time>((trips[0] + trips[1]) / 2, std::chrono::milliseconds(1));
  path_at_ = now;
}

protocol::MatchWriter Room::begin_match() const {
  if (!playlist_.rom()) {
    return {playlist_.pack(game_), seats_.size(),
            sim::state_version_of(playlist_.rules(game_).tuning)};
  }
  std::vector<std::string> saves(seats_.size());
  std::ranges::transform(seats_, saves.begin(), &Seat::save);
  return {*playlist_.rom(), saves};
}

void Room::ask_for_state(std::size_t seat) {
  wire::ServerMessage message;
  message.mutable_state_request()->set_frame(referee_->disputed_frame(seat));
  services_.connections.send(seats_[seat].route.connection, message);
}

void Room::report_desync(std::size_t seat, std::string_view their_state, Time now) {
  const std::string report = referee_->simulation().report_desync(seat, their_state);
  ++services_.metrics.desyncs;
  log(Severity::error, report);

  wire::ServerMessage message;
  message.mutable_desync()->set_seat(static_cast<std::uint32_t>(seat));
  message.mutable_desync()->set_frame(referee_->disputed_frame(seat));
  message.mutable_desync()->set_report(report);
  broadcast(message);
  spectators_.tell_watchers(message);
  seats_[seat].game.asked_for_state_at.reset();
  remove(seat, {Goodbye::DESYNC, "the console is out of step"}, now);
}

bool Room::send_relays(Time now) {
  send_receipt();
  bool holds_any = false;
  for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
    const Seat& listener = seats_[seat];
    if (!listener.taken || !listener.relay_due_since) continue;
    if (is_worth_holding(listener, seats_, now)) {
      holds_any = true;
    } else {
      send_relay(seat, now);
    }
  }
  return holds_any;
}

// Outside a game, a Relay only answers a ping.
void Room::send_relay(std::size_t seat, Time now) {
  Seat& listener = seats_[seat];
  Route& route = listener.route;
  wire::Relay& relay = *services_.relay_datagram.mutable_relay();
  relay.Clear();
  relay.set_game(game_);
  if (listener.game.is_playing) referee_->write_relay(seat, relay);
  const auto held = std::chrono::duration_cast<std::chrono::milliseconds>(now - route.clock_at);
  relay.set_echo_ms(route.clock_ms + static_cast<std::uint32_t>(held.count()));
  route.relayed_at = now;
  listener.relay_due_since.reset();

  if (route.peer.port != 0 && now - route.datagram_at < datagram_lease) {
    services_.relay_datagram.SerializeToString(&services_.relay_bytes);
    services_.io.send_datagram(route.peer, services_.relay_bytes);
    ++services_.metrics.datagrams_sent;
  }
  const bool takes_stream = std::exchange(listener.answer_on_stream, false) || route.needs_stream;
  const ConnectionId lane = listener.lanes.take_turn(now);
  if (!takes_stream && lane == 0) return;
  wire::ServerMessage message;
  message.mutable_relay()->Swap(&relay);
  if (takes_stream) services_.connections.send(route.connection, message);
  if (lane != 0) {
    message.mutable_relay()->set_serial(listener.lanes.next_serial());
    services_.connections.send(lane, message);
  }
  message.mutable_relay()->Swap(&relay);
}

void Room::tick(Time now) {
  if (!referee_ && now - waiting_since_ > lobby_time) {
    close({Goodbye::ROOM_CLOSED,
           fmt::format("the room did not fill within {} minutes", lobby_time.count())},
          now);
  }
  if (match_recorder_ && match_recorder_->match().frames() == protocol::max_match_frames) {
    close({Goodbye::ROOM_CLOSED, "the match has reached its greatest length"}, now);
  }
  for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
    if (seats_[seat].taken) check_timeouts(seat, now);
  }
  admit_waiting(now);
  // A ROM's players pick their own delays, and may change them as the network changes.
  if (referee_ && playlist_.rom() && now - path_at_ >= path_interval) {
    const auto frames_before = path_ / protocol::frame_time;
    measure_path(now);
    if (path_ / protocol::frame_time != frames_before) send_roster(now);
  }
  if (match_recorder_) match_recorder_->save_if_due(now);
  spectators_.tick(now);
  if (shared_rom_ && shared_rom_->has_stalled(now)) drop_unfinished_rom(now);
  lookups_.feed_all();
  send_roster_if_changed(now);
}

void Room::check_timeouts(std::size_t seat, Time now) {
  const Seat& player = seats_[seat];
  const auto drop = [&](std::string_view what, std::chrono::seconds time) {
    remove(seat, {Goodbye::DROPPED, fmt::format("{} came for {} s", what, time.count())}, now);
  };
  // A guest who has closed the tab looks the same as one who is away, and must not block a full
  // room.
  const bool is_in_the_way = seat != 0 && std::ranges::all_of(seats_, &Seat::taken);
  const bool may_be_away =
      player.is_browser && player.has_synced && !player.game.is_playing && !is_in_the_way;
  const std::chrono::seconds patience = may_be_away ? protocol::away_time : protocol::resume_time;
  if (now - player.game.asked_for_state_at.value_or(now) > state_request_time) {
    report_desync(seat, {}, now);
  } else if (now - player.route.heard_at > patience) {
    drop("nothing", patience);
  } else if (player.game.is_playing && referee_->stalled_for(seat, now) > stall_time) {
    drop("no pads", stall_time);
  }
}

// Takes the seat out of its game, if it is in one. Returns when that was, for the log.
std::string Room::retire(std::size_t seat, Roster::Absence absence, Time now) {
  Seat::PerGame& game = seats_[seat].game;
  game.absence = absence;
  if (!std::exchange(game.is_playing, false)) return {};
  if (absence == Roster::DROPPED) ++services_.metrics.drops;
  const std::uint32_t frame = referee_->drop(seat, now);
  match_recorder_->save();
  return fmt::format(" at frame {}", frame);
}

void Room::remove(std::size_t seat, const Refusal& refusal, Time now) {
  // A desync is reported even if the player goes before showing the state.
  if (seats_[seat].game.asked_for_state_at) return report_desync(seat, {}, now);
  seats_[seat].taken = false;
  close_lanes(seats_[seat]);
  if (refusal.reason == Goodbye::LEFT) {
    log(Severity::info, fmt::format("player {} left{}", seat + 1, retire(seat, Roster::LEFT, now)));
  } else {
    log(Severity::warning, fmt::format("player {} was dropped{}: {}", seat + 1,
                                       retire(seat, Roster::DROPPED, now), refusal.text));
  }

  if (!referee_ && game_ == 0 && seat == 0) close({Goodbye::ROOM_CLOSED, "the host has gone"}, now);
  if (std::ranges::none_of(seats_, &Seat::taken)) {
    close({Goodbye::LEFT, "the players have gone"}, now);
  }
  if (seat == 0) drop_unfinished_rom(now);
  send_roster(now);
  end_game_if_deserted(now);
  services_.connections.dismiss_once_written(seats_[seat].route.connection, refusal);
}

void Room::end_game_if_deserted(Time now) {
  if (!referee_ || std::ranges::any_of(seats_, &Seat::PerGame::is_playing, &Seat::game)) return;
  end_game(now);
  send_roster(now);
}

void Room::end_game(Time now) {
  match_recorder_->end(now);
  log(Severity::info,
      fmt::format("game {} ended after {} frames", ++game_, match_recorder_->match().frames()));
  referee_ = nullptr;
  match_recorder_ = nullptr;
  is_match_private_ = false;
  spectators_.show(nullptr);
  for (Seat& seat : seats_) seat.game = {};
  waiting_since_ = now;
}

void Room::close(const Refusal& refusal, Time now) {
  if (std::exchange(closed_, true)) return;
  if (referee_) end_game(now);
  log(Severity::info, "closed");
  for (Seat& seat : seats_) {
    close_lanes(seat);
    if (std::exchange(seat.taken, false)) {
      services_.connections.dismiss_once_written(seat.route.connection, refusal);
    }
  }
  for (const Newcomer& newcomer : std::exchange(waiting_, {})) {
    services_.connections.dismiss(newcomer.connection, refusal);
  }
  spectators_.close(refusal, now);
  lookups_.dismiss_all(refusal.reason == Goodbye::SHUTDOWN
                           ? refusal
                           : Refusal{Goodbye::ROOM_CLOSED, "the room has closed: " + refusal.text});
  shared_rom_.reset();
}

void Room::broadcast(const wire::ServerMessage& message) {
  for (const Seat& seat : seats_) {
    if (seat.taken) services_.connections.send(seat.route.connection, message);
  }
}

void Room::log(Severity severity, std::string_view what) {
  services_.io.log(severity, fmt::format("room {}: {}", number_, what));
}

}  // namespace framelock::server
