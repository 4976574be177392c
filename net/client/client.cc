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
using wire::Goodbye;

constexpr Time datagram_patience = 250ms;  // without one, every Sync takes the stream too
constexpr Time stream_interval = 1s;       // between Syncs on the stream while datagrams work
constexpr Time stream_patience = 3s;       // without an answer on it, dial again
constexpr Time redial_interval = 250ms;
constexpr Time leave_patience = 2s;

// A little longer than the server keeps the seat, so that its verdict can still arrive.
constexpr Time give_up_time = protocol::resume_time + 1s;

constexpr std::string_view not_a_server = "the other end does not speak framelock's protocol";

// The server's text goes to a terminal, which must not take it for commands.
std::string printable(std::string_view text) {
  std::string safe(text);
  for (char& letter : safe) {
    if (letter < ' ' || letter > '~') letter = '?';
  }
  return safe;
}

}  // namespace

Client::Client(Transport& transport, Wish wish, Time now)
    : transport_(transport), wish_(std::move(wish)), born_at_(now), heard_at_(now) {
  dial(now);
}

void Client::dial(Time now) {
  line_ = Line::dialling;
  line_at_ = now;
  unread_.clear();
  transport_.connect();
}

void Client::on_connected(Time now) {
  wire::ClientMessage message;
  wire::Hello& hello = *message.mutable_hello();
  hello.set_protocol_version(protocol::version);
  hello.set_state_version(sim::state_version);
  hello.set_platformer_state_version(sim::platformer_state_version);
  if (phase_ != Phase::connecting) {
    hello.mutable_resume()->set_room(room_);
    hello.mutable_resume()->set_token(token_);
  } else if (const Host* host = std::get_if<Host>(&wish_)) {
    wire::Open& open = *hello.mutable_open();
    open.set_pack(host->pack);
    open.set_player_count(static_cast<std::uint32_t>(host->player_count));
    if (host->input_delay) open.set_input_delay(*host->input_delay);
  } else {
    hello.set_join(std::get<Join>(wish_).code);
  }
  line_ = Line::greeted;
  line_at_ = now;
  send(message);
}

void Client::on_disconnected(std::string_view why, Time now) {
  if (line_ == Line::up && phase_ == Phase::seated) {
    news_.push_back(fmt::format("lost the connection ({}); trying to resume", why));
  }
  line_ = Line::down;
  line_at_ = now;
  why_down_ = why;
  if (phase_ == Phase::connecting) fail(fmt::format("cannot reach the server: {}", why));
  if (phase_ == Phase::leaving) phase_ = Phase::done;
}

void Client::on_bytes(std::string_view bytes, Time now) {
  heard_at_ = line_at_ = now;
  unread_ += bytes;
  std::string_view rest = unread_;
  wire::ServerMessage message;
  while (!is_over()) {
    const auto found = protocol::unframe(rest, protocol::max_greeting_bytes, message);
    if (found == protocol::Unframed::incomplete) break;
    if (found != protocol::Unframed::message) return fail(std::string(not_a_server));
    receive(message, now);
  }
  unread_.erase(0, unread_.size() - rest.size());
}

void Client::on_datagram(std::string_view bytes, Time now) {
  wire::ServerDatagram datagram;
  if (phase_ != Phase::seated || !protocol::parse(bytes, datagram)) return;
  if (datagram.token() != token_) return;
  heard_at_ = datagram_at_ = now;
  take_relay(datagram.relay(), now);
}

void Client::receive(const wire::ServerMessage& message, Time now) {
  if (message.has_goodbye()) {
    take_goodbye(message.goodbye().reason(), message.goodbye().text(), now);
  } else if (message.has_welcome()) {
    take_welcome(message.welcome());
  } else if (phase_ == Phase::connecting) {
    fail(std::string(not_a_server));
  } else if (message.has_roster()) {
    take_roster(message.roster());
  } else if (message.has_relay()) {
    take_relay(message.relay(), now);
  } else if (message.has_state_request()) {
    show_state(message.state_request().frame());
  } else if (message.has_desync() && message.desync().seat() == table_.terms.seat) {
    fail(printable(message.desync().report()), link::Ending::desync);
  } else if (message.has_desync()) {
    news_.push_back(printable(message.desync().report()));
  }
}

void Client::take_welcome(const wire::Welcome& welcome) {
  line_ = Line::up;
  if (phase_ != Phase::connecting) {
    news_.emplace_back("resumed");
    return;
  }

  const auto code = protocol::parse_room_code(welcome.code());
  if (!code || welcome.player_count() < link::min_players ||
      welcome.player_count() > sim::max_players || welcome.seat() >= welcome.player_count()) {
    return fail(std::string(not_a_server));
  }
  Host* host = std::get_if<Host>(&wish_);
  pack_ = host != nullptr ? std::move(host->pack) : std::string(welcome.pack());
  sim::Pack pack;
  if (const auto fault = read_any_pack(protocol::as_bytes(pack_), pack);
      fault != sim::PackFault::none) {
    return fail(fmt::format("cannot play the room's pack: {}", describe(fault)));
  }
  phase_ = Phase::seated;
  code_ = *code;
  room_ = welcome.ticket().room();
  token_ = welcome.ticket().token();
  table_.terms = {.player_count = welcome.player_count(), .seat = welcome.seat()};
  table_.digest = link::game_digest(pack.rules);
  table_.seats[welcome.seat()].taken = true;
}

void Client::take_roster(const wire::Roster& roster) {
  if (std::cmp_not_equal(roster.seats().size(), table_.terms.player_count) ||
      roster.input_delay() > link::max_input_delay) {
    return fail(std::string(not_a_server));
  }
  for (std::size_t seat = 0; seat < table_.terms.player_count; ++seat) {
    const wire::Roster::Seat& entry = roster.seats(static_cast<int>(seat));
    link::Table::Seat& known = table_.seats[seat];
    if (entry.drop_frame() == 0 && entry.taken() != known.taken) {
      news_.push_back(fmt::format("player {} {}", seat + 1, entry.taken() ? "joined" : "left"));
    } else if (entry.drop_frame() != 0 && !known.dropped &&
               entry.drop_frame() <= ledger_.last_frame()) {
      news_.push_back(fmt::format("player {} dropped at frame {}", seat + 1, entry.drop_frame()));
    }
    known.taken = entry.taken();
    known.dropped = entry.drop_frame() != 0;
  }
  if (roster.started() && !std::exchange(table_.started, true)) {
    table_.terms.input_delay = roster.input_delay();
    news_.push_back(fmt::format("started with an input delay of {}", roster.input_delay()));
  }
}

void Client::take_relay(const wire::Relay& relay, Time now) {
  if (!ledger_.read(relay)) return fail("the server relayed pads that make no sense");
  ping_.add(std::max(clock_ms(now), relay.echo_ms()) - relay.echo_ms());
}

void Client::take_goodbye(Goodbye::Reason reason, std::string_view text, Time now) {
  // These end the connection, but the seat is still held.
  const bool may_resume =
      reason == Goodbye::IDLE || reason == Goodbye::SLOW_READER || reason == Goodbye::SERVER_FULL;
  if (phase_ == Phase::leaving || (phase_ == Phase::seated && may_resume)) {
    on_disconnected(printable(text), now);
  } else {
    fail(fmt::format("the server closed the connection: {}", printable(text)));
  }
}

void Client::show_state(std::uint32_t frame) {
  wire::ClientMessage message;
  wire::State& state = *message.mutable_state();
  if (const sim::AnyWorld* world = ledger_.unchecked_state(frame))
    state.set_world(world->bytes().data(), world->bytes().size());
  send(message);
}

void Client::update(Time now) {
  if (phase_ == Phase::leaving && now - leaving_since_ > leave_patience) phase_ = Phase::done;
  if (phase_ == Phase::connecting && now - heard_at_ > give_up_time) {
    fail("cannot reach the server: it does not answer");
  }
  if (phase_ != Phase::seated) return;

  const bool finished = table_.started && ledger_.checked() >= ledger_.last_frame();
  if (finished || adapter_.console_left()) return leave(now);
  if (now - heard_at_ > give_up_time) return fail(fmt::format("lost the server: {}", why_down_));
  mind_line(now);
  send_sync(now);
}

void Client::mind_line(Time now) {
  if (line_ != Line::down && now - line_at_ > stream_patience) {
    on_disconnected("it does not answer", now);
    dial(now);
  } else if (line_ == Line::down && now - line_at_ > redial_interval) {
    dial(now);
  }
}

void Client::send_sync(Time now) {
  wire::ClientDatagram datagram;
  datagram.mutable_ticket()->set_room(room_);
  datagram.mutable_ticket()->set_token(token_);
  wire::Sync& sync = *datagram.mutable_sync();
  ledger_.write(sync);
  sync.set_clock_ms(clock_ms(now));
  sync.set_trip_ms(ping_.slow_ms());
  sync.set_needs_stream(now - datagram_at_ > datagram_patience);
  transport_.send_datagram(datagram.SerializeAsString());

  const bool due = sync.needs_stream() || needed_stream_ || now - streamed_at_ >= stream_interval;
  if (line_ != Line::up || !due) return;
  streamed_at_ = now;
  needed_stream_ = sync.needs_stream();
  wire::ClientMessage message;
  *message.mutable_sync() = std::move(sync);
  send(message);
}

// It waits for the server's goodbye, after which the match on disk holds all of this game.
void Client::leave(Time now) {
  if (is_over() || phase_ == Phase::leaving) return;
  const bool connected = line_ == Line::up || line_ == Line::greeted;
  phase_ = connected ? Phase::leaving : Phase::done;
  leaving_since_ = now;
  wire::ClientMessage message;
  message.mutable_leave();
  if (connected) send(message);
}

void Client::send(const wire::ClientMessage& message) {
  transport_.send(protocol::framed(message));
}

void Client::fail(std::string why, link::Ending ending) {
  if (is_over()) return;
  phase_ = Phase::failed;
  failure_ = std::move(why);
  table_.ending = ending;
}

std::uint32_t Client::clock_ms(Time now) const {
  return static_cast<std::uint32_t>((now - born_at_) / 1ms);
}

std::vector<std::string> Client::take_news() { return std::exchange(news_, {}); }

}  // namespace framelock::client
