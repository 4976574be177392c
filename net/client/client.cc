#include "net/client/client.h"

#include <fmt/core.h>

#include <utility>

#include "net/link/lobby.h"
#include "net/protocol/framing.h"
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

std::optional<protocol::RomIdentity> identity_of(const RoomRequest& request) {
  const std::optional<OwnRom>& rom = rom_of(request);
  return rom ? std::optional(rom->identity) : std::nullopt;
}

Player player_of(const RoomRequest& request) {
  return std::visit([](const auto& each) { return each.player; }, request);
}

std::span<const std::uint8_t> shared_rom_of(const RoomRequest& request) {
  return std::visit([](const auto& each) { return each.shared_rom; }, request);
}

std::string_view describe(wire::Roster::Absence absence) {
  if (absence == wire::Roster::BACK_IN_ROOM) return "went back to the room";
  return absence == wire::Roster::LEFT ? "left" : "dropped";
}

}  // namespace

Client::Client(Transport& transport, RoomRequest request, Time now)
    : ClientBase(transport, player_of(request), identity_of(request), now),
      request_(std::move(request)),
      created_at_(now),
      upload_(shared_rom_of(request_)) {}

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
  hello.set_shared_rom_bytes(shared_rom_of(request_).size());
  if (const Join* join = std::get_if<Join>(&request_)) {
    if (!join->ticket.empty()) hello.set_seat_key(join->ticket);
    return hello.set_join(join->code);
  }
  const Host& host = std::get<Host>(request_);
  wire::Open& open = *hello.mutable_open();
  open.set_pack(host.pack);
  for (const std::string& pack : host.next_packs) open.add_next_packs(pack);
  open.set_startup(host.startup);
  open.set_player_count(static_cast<std::uint32_t>(host.player_count));
  if (host.input_delay) open.set_input_delay(*host.input_delay);
}

void Client::on_disconnected(std::string_view why, Time now) {
  if (stream_ == StreamState::up && phase_ == Phase::seated) {
    messages_.push_back(fmt::format("lost the connection ({}); trying to resume", why));
  }
  ClientBase::on_disconnected(why, now);
}

void Client::on_datagram(std::string_view bytes, Time now) {
  wire::ServerDatagram datagram;
  if (phase_ != Phase::seated || !protocol::parse(bytes, datagram)) return;
  heard_at_ = datagram_at_ = now;
  take_relay(datagram.relay());
  time_trip(datagram.relay(), now);
}

void Client::receive(const wire::ServerMessage& message, Time now) {
  if (message.has_goodbye()) {
    take_goodbye(message.goodbye(), now);
  } else if (message.has_welcome()) {
    take_welcome(message.welcome());
  } else if (message.has_rom_receipt()) {
    upload_.take_receipt(message.rom_receipt().bytes(), now);
    send_rom(now);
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
    fail("desync", printable(message.desync().report()));
  } else if (message.has_desync()) {
    messages_.push_back(printable(message.desync().report()));
  }
}

void Client::take_welcome(const wire::Welcome& welcome) {
  welcome.has_upload_from() ? upload_.start_from(welcome.upload_from()) : upload_.stop();
  if (phase_ != Phase::connecting) {
    messages_.emplace_back("resumed");
    return;
  }

  if (welcome.seat() >= seats().size()) return fail_as_garbage();
  if (!rom_ && !take_packs(welcome)) return;
  phase_ = Phase::seated;
  seat_key_ = printable(welcome.seat_key());
  room_ = welcome.ticket().room();
  token_ = welcome.ticket().token();
  table_.terms = {.player_count = welcome.player_count(), .seat = welcome.seat()};
  told_seats_[welcome.seat()].is_taken = true;
  first_game_ = game_ = welcome.game();
  clear_table();
  if (rom_ || welcome.is_retaken()) seat_state_ = SeatState::unbriefed;
  if (welcome.is_retaken())
    messages_.emplace_back("took the seat again; catching up with the game");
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
      fail("bad_room", fmt::format("cannot play the room's pack: {}", describe(fault)));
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
  if (phase_ != Phase::seated) return;
  if (!is_rom_shared() && upload_.is_under_way()) {
    upload_.stop();
    messages_.emplace_back("the ROM's upload stalled, so each guest needs a copy of their own");
  }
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
    const SeatStatus& status = seats()[seat];
    SeatStatus& told = told_seats_[seat];
    if (status.is_taken) told.name = status.name;
    if (is_out && !was_out && entry.drop_frame() <= ack_tracker_->last_frame()) {
      messages_.push_back(fmt::format("{} {} at frame {}", title_of(seat),
                                      describe(entry.absence()), entry.drop_frame()));
    } else if (is_out == was_out && status.is_taken != told.is_taken) {
      messages_.push_back(title_of(seat) + (status.is_taken ? " joined" : " left"));
    }
    if (status.is_browser && !roster.started() && status.is_away != told.is_away) {
      messages_.push_back(title_of(seat) + (status.is_away ? " is away" : " is back"));
    }
    told = status;
    // A console that is back in its lobby sees those who still play as not yet joined.
    table_.seats[seat].taken = entry.taken() && (is_out || seat_state_ != SeatState::back_in_room);
    table_.seats[seat].dropped = is_out;
  }
}

std::string Client::title_of(std::size_t seat) const {
  const std::string& name = told_seats_[seat].name;
  return name.empty() ? fmt::format("player {}", seat + 1)
                      : fmt::format("player {} ({})", seat + 1, name);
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
  if (!catch_up_) return fail_as_garbage();
  catch_up_->add(message.footage().match());
  if (!catch_up_->is_whole()) return;
  if (catch_up_->match().rom.has_value() != rom_.has_value()) return fail_as_garbage();
  seat_state_ = SeatState::catching_up;
  ack_tracker_->carry_on_from(catch_up_->own_pad_count(), catch_up_->checked());
  start_if_ready();
} catch (const protocol::MatchError& error) {
  fail_as_garbage(fmt::format("cannot catch up with the game: {}", error.what()));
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
    fail_as_garbage("the server relayed pads that make no sense");
  }
}

void Client::time_trip(const wire::Relay& relay, Time now) {
  if (has_slept_since(created_at_ + std::chrono::milliseconds(relay.echo_ms()), now)) return;
  const std::uint32_t trip_ms = std::max(clock_ms(now), relay.echo_ms()) - relay.echo_ms();
  if (!player_.is_browser) return ping_.add(trip_ms);
  // After a loss, TCP delivers old Relays in a burst. Lanes hide such waits, so only the fastest
  // trip of each frame counts.
  fastest_trip_ms_ = std::min(trip_ms, fastest_trip_ms_.value_or(trip_ms));
}

void Client::take_goodbye(const Goodbye& goodbye, Time now) {
  if (goodbye.reason() == Goodbye::LEFT) agreed_on_leaving_ = sent_on_leaving_;
  if (phase_ == Phase::leaving || (phase_ == Phase::seated && allows_redial(goodbye))) {
    on_disconnected(printable(goodbye.text()), now);
  } else {
    fail_with(goodbye);
  }
}

void Client::update_seated(Time now) {
  if (const auto trip_ms = std::exchange(fastest_trip_ms_, {})) ping_.add(*trip_ms);
  if (table_.started && ack_tracker_->agreed() >= ack_tracker_->last_frame()) return leave(now);
  if (adapter_->console_left()) finish_game();
  if (is_finishing_ && seat_state_ != SeatState::back_in_room) go_back_to_room();

  const bool is_playing = has_started_ && seat_state_ != SeatState::back_in_room;
  const bool may_be_away = player_.is_browser && !is_playing;
  keep_connected(stream_timeout, may_be_away ? protocol::away_time + 1s : give_up_time, now);
  if (is_over()) return;
  if (unseen_bytes_ > 0) send_seen_if_due(now);
  send_sync(now);
  send_rom(now);
}

void Client::send_rom(Time now) {
  while (phase_ == Phase::seated && stream_ == StreamState::up && upload_.has_chunk()) {
    const std::span<const std::uint8_t> chunk = upload_.take_chunk(now);
    wire::ClientMessage message;
    message.mutable_rom_chunk()->set_rom(chunk.data(), chunk.size());
    send(message);
  }
}

// Waits until the server has the last pads, so that both sides end the game on the same frame.
void Client::go_back_to_room() {
  if (seat_state_ == SeatState::playing && !ack_tracker_->is_settled()) return;
  seat_state_ = SeatState::back_in_room;
  clear_table();
  for (std::size_t seat = 0; seat < table_.terms.player_count; ++seat) {
    table_.seats[seat].taken |= told_seats_[seat].is_taken && is_out_[seat];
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
  sync.set_ping_ms(ping_.typical_ms());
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
  send_leave(now);
}

std::uint32_t Client::clock_ms(Time now) const {
  return static_cast<std::uint32_t>((now - created_at_) / 1ms);
}

}  // namespace framelock::client
