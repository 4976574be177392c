#include "net/server/room.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "net/link/packets.h"
#include "net/protocol/wire.pb.h"
#include "net/server/desync.h"
#include "net/server/input_delay.h"

namespace framelock::server {
namespace {

using wire::Goodbye;

constexpr std::chrono::milliseconds save_interval{500};

// A client that is sent no new pads still needs its pings answered and its losses repaired.
constexpr std::chrono::milliseconds quiet_relay_interval{30};

sim::Rules rules_in(std::string_view sound_pack) {
  sim::Pack pack;
  (void)sim::read_any_pack(protocol::as_bytes(sound_pack), pack);
  return pack.rules;
}

}  // namespace

std::optional<Refusal> check_open(const wire::Hello& hello) {
  const wire::Open& open = hello.open();
  if (open.player_count() < link::min_players || open.player_count() > sim::max_players) {
    return Refusal{Goodbye::BAD_ROOM, "a room holds 2 to 4 players"};
  }
  if (open.input_delay() > link::max_input_delay) {
    return Refusal{Goodbye::BAD_ROOM, "the input delay is 0 to 10 frames"};
  }
  sim::Pack pack;
  const sim::PackFault fault = sim::read_any_pack(protocol::as_bytes(open.pack()), pack);
  if (fault != sim::PackFault::none)
    return Refusal{Goodbye::BAD_ROOM, std::string(describe(fault))};
  if (open.pack().size() != sim::any_pack_size(pack.rules)) {
    return Refusal{Goodbye::BAD_ROOM, "other bytes follow the pack"};
  }
  return check_can_play(hello, pack.rules);
}

std::optional<Refusal> check_can_play(const wire::Hello& hello, const sim::Rules& rules) {
  const std::uint32_t version = hello.platformer_state_version();
  if (!rules.tuning.is_platformer() || version == sim::platformer_state_version)
    return std::nullopt;
  return Refusal{Goodbye::VERSION,
                 fmt::format("the room plays the platformer model, which this client {}",
                             version == 0 ? "lacks; update framelock" : "has in another version")};
}

Room::Room(const Services& services, std::uint32_t number, std::string code, const wire::Open& open,
           Time now)
    : services_(services),
      number_(number),
      code_(std::move(code)),
      pack_(open.pack()),
      rules_(rules_in(pack_)),
      seats_(open.player_count()),
      opened_at_(now) {
  if (open.has_input_delay()) input_delay_ = open.input_delay();
  log(Severity::info, fmt::format("opened for {} players", seats_.size()));
}

std::optional<Refusal> Room::join(ConnectionId id, Time now) {
  const auto free = std::ranges::find(seats_, false, &Seat::taken);
  if (referee_ || free == seats_.end()) return Refusal{Goodbye::ROOM_FULL, "the room is full"};
  const auto seat = static_cast<std::size_t>(free - seats_.begin());
  *free = {.taken = true, .route = {Token(services_.outside.random(protocol::token_bytes))}};
  log(Severity::info, fmt::format("player {} joined on connection {}", seat + 1, id));
  welcome(seat, id, /*with_pack=*/seat != 0, now);
  return std::nullopt;
}

std::optional<Refusal> Room::resume(ConnectionId id, std::string_view token, Time now) {
  const auto seat = seat_with(token);
  if (!seat) return Refusal{Goodbye::DROPPED, "the seat is no longer held"};
  services_.connections.dismiss(seats_[*seat].route.connection,
                                {Goodbye::REPLACED, "the seat has moved to a new connection"});
  ++services_.metrics.resumes;
  welcome(*seat, id, /*with_pack=*/false, now);
  if (seats_[*seat].asked_for_state_at) ask_for_state(*seat);
  return std::nullopt;
}

std::optional<std::size_t> Room::seat_with(std::string_view token) const {
  for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
    if (seats_[seat].taken && seats_[seat].route.token.matches(token)) return seat;
  }
  return std::nullopt;
}

void Room::welcome(std::size_t seat, ConnectionId id, bool with_pack, Time now) {
  Connection& connection = *services_.connections.find(id);
  connection.room = number_;
  Route& route = seats_[seat].route;
  route = {.token = route.token, .connection = id, .ip = connection.peer.ip, .heard_at = now};

  wire::ServerMessage message;
  wire::Welcome& welcome = *message.mutable_welcome();
  welcome.mutable_ticket()->set_room(number_);
  welcome.mutable_ticket()->set_token(std::string(route.token.view()));
  welcome.set_seat(static_cast<std::uint32_t>(seat));
  welcome.set_player_count(static_cast<std::uint32_t>(seats_.size()));
  welcome.set_code(code_);
  if (with_pack) welcome.set_pack(pack_);
  services_.connections.send(id, message);
  send_roster();
}

void Room::receive(ConnectionId id, const wire::ClientMessage& message, Time now) {
  const auto sender =
      std::ranges::find(seats_, id, [](const Seat& seat) { return seat.route.connection; });
  const auto seat = static_cast<std::size_t>(sender - seats_.begin());
  if (message.has_sync()) {
    sender->route.needs_stream = message.sync().needs_stream();
    sender->answer_on_stream = sender->relay_due = true;
    take_sync(seat, message.sync(), now);
  } else if (message.has_state() && sender->asked_for_state_at) {
    report_desync(seat, message.state().world(), now);
  } else if (message.has_leave()) {
    remove(seat, {Goodbye::LEFT, "the player left"}, now);
  } else {
    remove(seat, {Goodbye::GARBAGE, "a message came out of turn"}, now);
  }
}

bool Room::receive_datagram(const Peer& from, std::string_view token, const wire::Sync& sync,
                            Time now) {
  const auto seat = seat_with(token);
  if (!seat) return false;
  Seat& sender = seats_[*seat];
  // A player who could name any sender could aim the relays at a stranger.
  if (from.ip != sender.route.ip || !sender.datagram_rate.spend(now)) return false;
  sender.route.udp_port = from.port;
  sender.route.datagram_at = now;
  take_sync(*seat, sync, now);
  return true;
}

void Room::take_sync(std::size_t seat, const wire::Sync& sync, Time now) {
  Seat& sender = seats_[seat];
  sender.route.heard_at = now;
  sender.route.clock_ms = sync.clock_ms();
  sender.trip = std::chrono::milliseconds(sync.trip_ms());
  sender.relay_due |= now - sender.route.relayed_at >= quiet_relay_interval;
  if (!referee_) return start_if_ready(now);

  const std::uint32_t known = referee_->pad_count(seat);
  if (const auto fault = referee_->take(seat, sync, now)) {
    return remove(seat, {Goodbye::BAD_INPUT, fmt::format("the client is faulty: {}", *fault)}, now);
  }
  if (referee_->pad_count(seat) > known) {
    for (Seat& other : seats_) other.relay_due |= &other != &sender;
  }
  if (referee_->disputed(seat) && !sender.asked_for_state_at) {
    sender.asked_for_state_at = now;
    ask_for_state(seat);
  }
}

void Room::start_if_ready(Time now) {
  std::vector<Time> trips;
  for (const Seat& seat : seats_) {
    if (!seat.taken || seat.trip == Time{}) return;
    trips.push_back(seat.trip);
  }
  if (!input_delay_) input_delay_ = input_delay_for(std::move(trips));
  match_.emplace(pack_, seats_.size(), sim::state_version_of(rules_.tuning));
  referee_ = std::make_unique<Referee>(rules_, seats_.size(), *match_, now);
  ++services_.metrics.matches;
  log(Severity::info, fmt::format("started with an input delay of {}", *input_delay_));
  append_ = services_.outside.open_match(code_);
  save_match();
  // Rooms that start together must not all write on one tick, while relays wait.
  saved_at_ = now - number_ * tick_interval % save_interval;
  send_roster();
}

void Room::ask_for_state(std::size_t seat) {
  wire::ServerMessage message;
  message.mutable_state_request()->set_frame(referee_->disputed(seat)->frame());
  services_.connections.send(seats_[seat].route.connection, message);
}

void Room::report_desync(std::size_t seat, std::string_view their_state, Time now) {
  const sim::AnyWorld& truth = *referee_->disputed(seat);
  const std::string report = describe_desync(truth, their_state, seat, referee_->engine());
  ++services_.metrics.desyncs;
  log(Severity::error, report);

  wire::ServerMessage message;
  message.mutable_desync()->set_seat(static_cast<std::uint32_t>(seat));
  message.mutable_desync()->set_frame(truth.frame());
  message.mutable_desync()->set_report(report);
  broadcast(message);
  seats_[seat].asked_for_state_at.reset();
  remove(seat, {Goodbye::DESYNC, "the console is out of step"}, now);
}

void Room::send_relays(Time now) {
  for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
    Seat& listener = seats_[seat];
    if (!listener.taken || !std::exchange(listener.relay_due, false)) continue;
    services_.relayer.send(listener.route, referee_.get(), seat,
                           std::exchange(listener.answer_on_stream, false), now);
  }
}

void Room::tick(Time now) {
  if (!referee_ && now - opened_at_ > lobby_time) {
    return close({Goodbye::ROOM_CLOSED,
                  fmt::format("the room did not fill within {} minutes", lobby_time.count())});
  }
  if (referee_ && referee_->confirmed() == protocol::max_match_frames) {
    return close({Goodbye::ROOM_CLOSED, "the match has reached its greatest length"});
  }
  for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
    if (seats_[seat].taken) watch(seat, now);
  }
  if (referee_ && now - saved_at_ >= save_interval) {
    saved_at_ = now;
    save_match();
  }
}

void Room::watch(std::size_t seat, Time now) {
  const Seat& player = seats_[seat];
  const auto drop = [&](std::string_view what, std::chrono::seconds time) {
    remove(seat, {Goodbye::DROPPED, fmt::format("{} came for {} s", what, time.count())}, now);
  };
  if (player.asked_for_state_at && now - *player.asked_for_state_at > inquiry_time) {
    report_desync(seat, {}, now);
  } else if (now - player.route.heard_at > protocol::resume_time) {
    drop("nothing", protocol::resume_time);
  } else if (referee_ && referee_->holdup(seat, now) > holdup_time) {
    drop("no pads", holdup_time);
  }
}

void Room::remove(std::size_t seat, const Refusal& refusal, Time now) {
  // A desync is reported even if the player goes before showing the state.
  if (seats_[seat].asked_for_state_at) return report_desync(seat, {}, now);
  seats_[seat].taken = false;
  const bool left = refusal.reason == Goodbye::LEFT;
  std::string line = fmt::format("player {} {}", seat + 1, left ? "left" : "was dropped");
  if (referee_) {
    line += fmt::format(" at frame {}", referee_->drop(seat, now));
    if (!left) ++services_.metrics.drops;
    save_match();  // before the player hears, so that whoever has left can read their whole game
  }
  log(left ? Severity::info : Severity::warning, left ? line : line + ": " + refusal.text);

  if (!referee_ && seat == 0) close({Goodbye::ROOM_CLOSED, "the host has gone"});
  if (std::ranges::none_of(seats_, &Seat::taken)) close(refusal);
  services_.connections.dismiss(seats_[seat].route.connection, refusal);
  send_roster();
}

void Room::close(const Refusal& refusal) {
  if (std::exchange(closed_, true)) return;
  if (referee_) {
    match_->add_end();
    save_match();
  }
  log(Severity::info, fmt::format("closed after {} frames", saved_frames_));
  for (Seat& seat : seats_) {
    if (std::exchange(seat.taken, false))
      services_.connections.dismiss(seat.route.connection, refusal);
  }
}

void Room::send_roster() {
  wire::ServerMessage message;
  wire::Roster& roster = *message.mutable_roster();
  for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
    wire::Roster::Seat& entry = *roster.add_seats();
    entry.set_taken(seats_[seat].taken);
    if (referee_) entry.set_drop_frame(referee_->drop_frame(seat));
  }
  roster.set_started(referee_ != nullptr);
  roster.set_input_delay(input_delay_.value_or(0));
  broadcast(message);
}

void Room::broadcast(const wire::ServerMessage& message) {
  for (const Seat& seat : seats_) {
    if (seat.taken) services_.connections.send(seat.route.connection, message);
  }
}

void Room::save_match() {
  const std::string bytes = match_->take();
  const std::uint32_t saved = std::exchange(saved_frames_, referee_->confirmed());
  services_.metrics.frames += saved_frames_ - saved;
  if (!append_ || bytes.empty()) return;
  // Nothing is appended after a failure: a gap would spoil the part that is there.
  if (const std::error_code error = append_(bytes)) {
    append_ = nullptr;
    ++services_.metrics.recording_failures;
    log(Severity::error,
        fmt::format("cannot record after frame {}: {}; the game goes on", saved, error.message()));
  }
}

void Room::log(Severity severity, std::string_view what) {
  services_.outside.log(severity, fmt::format("room {}: {}", number_, what));
}

}  // namespace framelock::server
