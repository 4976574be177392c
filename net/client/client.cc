#include "net/client/client.h"

#include <fmt/core.h>

#include <utility>

#include "net/link/lobby.h"
#include "net/protocol/framing.h"
#include "net/protocol/room_code.h"
#include "net/protocol/wire.pb.h"
#include "sim/engine/any_pack.h"

namespace framelock::client {
namespace {

using namespace std::chrono_literals;
using protocol::printable;
using wire::Goodbye;

constexpr Time datagram_timeout = 250ms;  // without one, every Sync takes the stream too
constexpr Time stream_interval = 1s;      // between Syncs on the stream while datagrams work
constexpr Time stream_timeout = 3s;       // without an answer on it, dial again
constexpr Time redial_interval = 250ms;
constexpr Time leave_timeout = 2s;

std::optional<protocol::RomIdentity> identity_of(const RoomRequest& request) {
  const std::optional<OwnRom>& rom = rom_of(request);
  return rom ? std::optional(rom->identity) : std::nullopt;
}

std::string_view describe(wire::Roster::Absence absence) {
  if (absence == wire::Roster::BACK_IN_ROOM) return "went back to the room";
  return absence == wire::Roster::LEFT ? "left" : "dropped";
}

}  // namespace

Client::Client(Transport& transport, RoomRequest request, Time now)
    : ClientBase(transport, identity_of(request), now),
      request_(std::move(request)),
      created_at_(now) {
  dial(now);
}

void Client::dial(Time now) {
  stream_ = StreamState::dialling;
  stream_active_at_ = now;
  unread_.clear();
  unacknowledged_footage_ = 0;
  transport_.connect();
}

void Client::on_connected(Time now) {
  stream_ = StreamState::greeted;
  stream_active_at_ = now;
  send_hello(rom_ ? protocol::version : protocol::oldest_version);
}

void Client::write_request(wire::Hello& hello) const {
  if (phase_ != Phase::connecting) {
    hello.mutable_resume()->set_room(room_);
    hello.mutable_resume()->set_token(token_);
    return hello.set_needs_briefing(seat_state_ == SeatState::unbriefed);
  }
  if (const auto& rom = rom_of(request_)) {
    hello.set_save(rom->save);
    hello.set_shares_save(rom->shares_save);
  }
  if (const Join* join = std::get_if<Join>(&request_)) return hello.set_join(join->code);
  const Host& host = std::get<Host>(request_);
  wire::Open& open = *hello.mutable_open();
  open.set_pack(host.pack);
  for (const std::string& pack : host.next_packs) open.add_next_packs(pack);
  open.set_player_count(static_cast<std::uint32_t>(host.player_count));
  if (host.input_delay) open.set_input_delay(*host.input_delay);
}

void Client::on_disconnected(std::string_view why, Time now) {
  if (stream_ == StreamState::up && phase_ == Phase::seated) {
    messages_.push_back(fmt::format("lost the connection ({}); trying to resume", why));
  }
  stream_ = StreamState::down;
  stream_active_at_ = now;
  why_down_ = why;
  if (phase_ == Phase::connecting) fail(fmt::format("cannot reach the server: {}", why));
  if (phase_ == Phase::leaving) phase_ = Phase::done;
}

void Client::on_bytes(std::string_view bytes, Time now) {
  stream_active_at_ = now;
  ClientBase::on_bytes(bytes, now);
}

void Client::on_datagram(std::string_view bytes, Time now) {
  wire::ServerDatagram datagram;
  if (phase_ != Phase::seated || !protocol::parse(bytes, datagram)) return;
  if (datagram.token() != token_) return;
  heard_at_ = datagram_at_ = now;
  take_relay(datagram.relay());
  time_trip(datagram.relay(), now);
}

void Client::receive(const wire::ServerMessage& message, Time now) {
  if (message.has_goodbye()) {
    take_goodbye(message.goodbye(), now);
  } else if (message.has_welcome()) {
    take_welcome(message.welcome());
  } else if (message.has_roster()) {
    take_roster(message.roster());
  } else if (message.has_briefing() || message.has_footage()) {
    take_briefing(message);
  } else if (message.has_relay()) {
    take_relay(message.relay());
    // TCP is slow to repair a loss, so its timing counts only when datagrams are not arriving.
    if (now - datagram_at_ > datagram_timeout) time_trip(message.relay(), now);
  } else if (message.has_state_request()) {
    const std::string_view state = ack_tracker_->unchecked_state(message.state_request().frame());
    wire::ClientMessage answer;
    answer.mutable_state()->set_world(std::string(state));
    send(answer);
  } else if (message.has_desync() && message.desync().seat() == table_.terms.seat) {
    table_.ending = link::Ending::desync;
    fail(printable(message.desync().report()));
  } else if (message.has_desync()) {
    messages_.push_back(printable(message.desync().report()));
  }
}

void Client::take_welcome(const wire::Welcome& welcome) {
  stream_ = StreamState::up;
  if (phase_ != Phase::connecting) {
    messages_.emplace_back("resumed");
    return;
  }

  const auto code = protocol::parse_room_code(welcome.code());
  if (!code || welcome.seat() >= welcome.player_count()) return fail(not_a_server);
  if (!rom_ && !take_packs(welcome)) return;
  // The server shows a save only once the game starts, which it cannot do without this seat.
  const std::optional<OwnRom>& own = rom_of(request_);
  if (own && !own->save.empty() && !own->shares_save && !welcome.guards_saves()) {
    return fail(
        "this server would send your save to any watcher; upgrade it, or give --share-save");
  }
  phase_ = Phase::seated;
  server_version_ = std::max(welcome.version(), protocol::oldest_version);
  code_ = *code;
  room_ = welcome.ticket().room();
  token_ = welcome.ticket().token();
  table_.terms = {.player_count = welcome.player_count(), .seat = welcome.seat()};
  is_present_[welcome.seat()] = true;
  first_game_ = game_ = welcome.game();
  clear_table();
  if (rom_ || welcome.is_retaken()) seat_state_ = SeatState::unbriefed;
  if (welcome.is_retaken())
    messages_.emplace_back("took the seat again; catching up with the game");
  if (packs_.size() > 1 && server_version_ == protocol::oldest_version) {
    messages_.emplace_back("this server is too old to play more than the first level");
  }
}

bool Client::take_packs(const wire::Welcome& welcome) {
  if (const Host* host = std::get_if<Host>(&request_)) {
    packs_ = host->next_packs;
    packs_.insert(packs_.begin(), host->pack);
  } else {
    packs_.assign(welcome.next_packs().begin(), welcome.next_packs().end());
    packs_.insert(packs_.begin(), welcome.pack());
  }
  for (const std::string& bytes : packs_) {
    sim::Pack pack;
    const sim::PackFault fault = read_any_pack(protocol::as_bytes(bytes), pack);
    if (fault != sim::PackFault::none) {
      fail(fmt::format("cannot play the room's pack: {}", describe(fault)));
    }
  }
  return !is_over();
}

void Client::begin_game(std::uint32_t game) {
  game_ = game;
  seat_state_ = rom_ ? SeatState::unbriefed : SeatState::playing;
  has_started_ = is_finishing_ = false;
  is_out_ = {};
  catch_up_.reset();
  clear_table();
  ack_tracker_.emplace(table_);
  messages_.push_back(fmt::format("game {} starts when the room is full", game_ + 1));
}

void Client::clear_table() {
  table_ = {.terms = {.player_count = table_.terms.player_count, .seat = table_.terms.seat}};
  table_.seats[table_.terms.seat].taken = true;
  adapter_.emplace(table_);
  sim::Pack parsed;
  if (!rom_ && read_any_pack(protocol::as_bytes(pack()), parsed) == sim::PackFault::none) {
    table_.digest = link::game_digest(parsed.rules);
  }
}

void Client::take_roster(const wire::Roster& roster) {
  if (std::cmp_not_equal(roster.seats().size(), table_.terms.player_count) ||
      roster.input_delay() > link::max_input_delay) {
    return fail(not_a_server);
  }
  if (phase_ != Phase::seated) return;
  if (roster.game() != game_) begin_game(roster.game());
  // The seat was back in the room before this client took it.
  if (roster.seats(static_cast<int>(table_.terms.seat)).drop_frame() != 0 && !has_started_) {
    seat_state_ = SeatState::back_in_room;
  }
  take_seats(roster);
  if (rom_ && roster.path_ms() != 0) path_ = std::chrono::milliseconds(roster.path_ms());
  if (!roster.started() || std::exchange(has_started_, true)) return;
  table_.terms.input_delay = roster.input_delay();
  start_if_ready();
}

void Client::take_seats(const wire::Roster& roster) {
  for (std::size_t seat = 0; seat < table_.terms.player_count; ++seat) {
    if (seat == table_.terms.seat) continue;
    const wire::Roster::Seat& entry = roster.seats(static_cast<int>(seat));
    const bool is_out = entry.drop_frame() != 0;
    const bool was_out = std::exchange(is_out_[seat], is_out);
    const bool was_present = std::exchange(is_present_[seat], entry.taken());
    if (is_out && !was_out && entry.drop_frame() <= ack_tracker_->last_frame()) {
      messages_.push_back(fmt::format("player {} {} at frame {}", seat + 1,
                                      describe(entry.absence()), entry.drop_frame()));
    } else if (is_out == was_out && entry.taken() != was_present) {
      messages_.push_back(fmt::format("player {} {}", seat + 1, entry.taken() ? "joined" : "left"));
    }
    // A console that is back in its lobby sees those who still play as not yet joined.
    table_.seats[seat].taken = entry.taken() && (is_out || seat_state_ != SeatState::back_in_room);
    table_.seats[seat].dropped = is_out;
  }
}

void Client::start_if_ready() {
  if (!has_started_ || seat_state_ == SeatState::unbriefed ||
      seat_state_ == SeatState::back_in_room)
    return;
  table_.started = true;
  if (path_) return;
  messages_.push_back(fmt::format("started with an input delay of {}", table_.terms.input_delay));
}

void Client::take_briefing(const wire::ServerMessage& message) try {
  if (seat_state_ != SeatState::unbriefed) return;
  if (message.has_briefing()) catch_up_.emplace(message.briefing(), table_.terms);
  if (!catch_up_) return fail(not_a_server);
  catch_up_->add(message.footage().match());
  if (!catch_up_->is_whole()) return;
  if (catch_up_->match().rom.has_value() != rom_.has_value()) return fail(not_a_server);
  seat_state_ = SeatState::catching_up;
  ack_tracker_->carry_on_from(catch_up_->own_pad_count(), catch_up_->checked());
  start_if_ready();
} catch (const protocol::MatchError& error) {
  fail(fmt::format("cannot catch up with the game: {}", error.what()));
}

std::optional<sim::Pad> Client::past_pad(std::uint32_t frame) const {
  return table_.started && catch_up_ ? catch_up_->own_pad(frame) : std::nullopt;
}

bool Client::is_catching_up() const {
  return !is_over() && !is_finishing_ && past_pad(table_.seats[table_.terms.seat].pads.count() + 1);
}

void Client::begin_frame() {
  if (seat_state_ == SeatState::catching_up && copy_pads(catch_up_->match(), table_))
    seat_state_ = SeatState::playing;
  if (phase_ == Phase::failed && !table_.ending) table_.ending = link::Ending::unplugged;
  if (!rom_) adapter_->speak();
}

void Client::take_relay(const wire::Relay& relay) {
  if (seat_state_ == SeatState::playing && relay.game() == game_ && !ack_tracker_->read(relay)) {
    fail("the server relayed pads that make no sense");
  }
}

void Client::time_trip(const wire::Relay& relay, Time now) {
  ping_.add(std::max(clock_ms(now), relay.echo_ms()) - relay.echo_ms());
}

void Client::take_goodbye(const Goodbye& goodbye, Time now) {
  // These end the connection, but the seat is still held. Only this client can have replaced it,
  // with a Hello that was delayed on a connection that it had given up.
  const Goodbye::Reason reason = goodbye.reason();
  const bool may_resume = reason == Goodbye::IDLE || reason == Goodbye::SLOW_READER ||
                          reason == Goodbye::SERVER_FULL || reason == Goodbye::REPLACED;
  if (reason == Goodbye::LEFT) agreed_on_leaving_ = sent_on_leaving_;
  if (phase_ == Phase::leaving || (phase_ == Phase::seated && may_resume)) {
    on_disconnected(printable(goodbye.text()), now);
  } else if (reason == Goodbye::DESYNC) {
    fail(printable(goodbye.text()));
  } else {
    fail_with(goodbye);
  }
}

void Client::update(Time now) {
  if (phase_ == Phase::leaving && now - leaving_since_ > leave_timeout) phase_ = Phase::done;
  if (phase_ == Phase::connecting && now - heard_at_ > give_up_time) {
    fail("cannot reach the server: it does not answer");
  }
  if (phase_ != Phase::seated) return;

  if (table_.started && ack_tracker_->agreed() >= ack_tracker_->last_frame()) return leave(now);
  if (adapter_->console_left()) finish_game();
  if (is_finishing_ && seat_state_ != SeatState::back_in_room) go_back_to_room(now);
  if (phase_ != Phase::seated) return;
  if (now - heard_at_ > give_up_time) return fail(fmt::format("lost the server: {}", why_down_));
  const bool is_silent = stream_ != StreamState::down && now - stream_active_at_ > stream_timeout;
  if (is_silent) on_disconnected("it does not answer", now);
  if (is_silent || (stream_ == StreamState::down && now - stream_active_at_ > redial_interval))
    dial(now);
  if (unacknowledged_footage_ > 0 && stream_ == StreamState::up) send_seen();
  send_sync(now);
}

// Waits until the server has the last pads, so that both sides end the game on the same frame.
void Client::go_back_to_room(Time now) {
  if (server_version_ == protocol::oldest_version) {
    messages_.emplace_back("this server is too old for a rematch");
    return leave(now);
  }
  if (seat_state_ == SeatState::playing && !ack_tracker_->is_settled()) return;
  seat_state_ = SeatState::back_in_room;
  clear_table();
  for (std::size_t seat = 0; seat < table_.terms.player_count; ++seat) {
    table_.seats[seat].taken |= is_present_[seat] && is_out_[seat];
  }
  messages_.emplace_back("back in the room");
}

void Client::send_sync(Time now, bool must_stream) {
  wire::ClientDatagram datagram;
  datagram.mutable_ticket()->set_room(room_);
  datagram.mutable_ticket()->set_token(token_);
  wire::Sync& sync = *datagram.mutable_sync();
  if (seat_state_ == SeatState::playing) ack_tracker_->write(sync);
  sync.set_game(game_);
  sync.set_is_done(seat_state_ == SeatState::back_in_room);
  sync.set_is_catching_up(seat_state_ == SeatState::unbriefed ||
                          seat_state_ == SeatState::catching_up);
  sync.set_clock_ms(clock_ms(now));
  sync.set_trip_ms(ping_.slow_ms());
  sync.set_needs_stream(now - datagram_at_ > datagram_timeout);
  transport_.send_datagram(datagram.SerializeAsString());

  const bool due = sync.needs_stream() || needed_stream_ || now - streamed_at_ >= stream_interval;
  if (!must_stream && (stream_ != StreamState::up || !due)) return;
  streamed_at_ = now;
  needed_stream_ = sync.needs_stream();
  wire::ClientMessage message;
  *message.mutable_sync() = std::move(sync);
  send(message);
}

// The client then waits for the server's goodbye, after which the whole game is on disk.
void Client::leave(Time now) {
  if (is_over() || phase_ == Phase::leaving) return;
  if (stream_ != StreamState::up && stream_ != StreamState::greeted) {
    phase_ = Phase::done;
    return;
  }
  if (table_.started && seat_state_ == SeatState::playing) {
    sent_on_leaving_ = ack_tracker_->last_hashed();
    send_sync(now, /*must_stream=*/true);
  }
  phase_ = Phase::leaving;
  leaving_since_ = now;
  wire::ClientMessage message;
  message.mutable_leave();
  send(message);
}

std::uint32_t Client::clock_ms(Time now) const {
  return static_cast<std::uint32_t>((now - created_at_) / 1ms);
}

}  // namespace framelock::client
