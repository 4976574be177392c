#include "net/client/client_base.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "net/link/packets.h"
#include "net/protocol/framing.h"
#include "net/protocol/names.h"
#include "net/protocol/room_code.h"
#include "net/protocol/wire.pb.h"
#include "sim/engine/any_world.h"

namespace framelock::client {
namespace {

constexpr std::chrono::milliseconds redial_interval{250};
constexpr std::chrono::seconds seen_interval{1};
constexpr std::chrono::seconds leave_timeout{2};

// A longer gap between updates means that the program was frozen.
constexpr std::chrono::seconds freeze_time{2};

// The server's words suit any client. These add what to type in a terminal.
std::string_view flag_hint(const wire::Goodbye& goodbye, bool has_rom) {
  if (goodbye.reason() == wire::Goodbye::PRIVATE_SAVE) {
    return " (they did not give --share-save, or tick its box in a browser)";
  }
  if (goodbye.reason() != wire::Goodbye::OTHER_GAME || goodbye.has_rom() == has_rom) return {};
  return has_rom ? "; drop --game" : "; give your own copy of it with --game";
}

}  // namespace

ClientBase::ClientBase(Transport& transport, Player player,
                       std::optional<protocol::RomIdentity> rom, Time now)
    : transport_(transport),
      player_(std::move(player)),
      rom_(std::move(rom)),
      heard_at_(now),
      updated_at_(now) {
  dial(now);
}

void ClientBase::dial(Time now) {
  stream_ = StreamState::dialling;
  stream_active_at_ = now;
  unread_.clear();
  unseen_bytes_ = 0;
  transport_.connect();
}

void ClientBase::on_connected(Time now) {
  if (is_over()) return;
  stream_ = StreamState::greeted;
  stream_active_at_ = now;
  wire::ClientMessage message;
  wire::Hello& hello = *message.mutable_hello();
  hello.set_protocol_version(protocol::version);
  hello.set_state_version(sim::state_version);
  hello.set_platformer_state_version(sim::platformer_state_version);
  hello.set_name(protocol::clean_name(player_.name));
  hello.set_is_browser(player_.is_browser);
  if (rom_) rom_->write(*hello.mutable_rom());
  write_request(hello);
  send(message);
}

void ClientBase::on_disconnected(std::string_view why, Time now) {
  stream_ = StreamState::down;
  stream_active_at_ = now;
  why_down_ = why;
  if (phase_ == Phase::leaving) phase_ = Phase::done;
  if (phase_ == Phase::connecting) {
    fail("unreachable", fmt::format("cannot reach the server: {}", why));
  }
}

void ClientBase::on_bytes(std::string_view bytes, Time now) {
  // A Welcome holds the packs of a Hello, and a little more.
  constexpr std::size_t max_bytes = protocol::max_greeting_bytes + protocol::max_message_bytes;
  heard_at_ = stream_active_at_ = now;
  unread_ += bytes;
  std::string_view rest = unread_;
  wire::ServerMessage message;
  while (!is_over()) {
    const auto found = protocol::unframe(rest, max_bytes, message);
    if (found == protocol::Unframed::incomplete) break;
    const bool is_in_turn = !seats_.empty() || message.has_welcome() || message.has_goodbye();
    if (found != protocol::Unframed::message || !is_in_turn ||
        (message.has_welcome() && !note_welcome(message.welcome())) ||
        (message.has_roster() && !note_roster(message.roster()))) {
      return fail_as_garbage();
    }
    unseen_bytes_ += message.footage().match().size() + message.rom_chunk().rom().size();
    receive(message, now);
  }
  unread_.erase(0, unread_.size() - rest.size());
}

bool ClientBase::note_welcome(const wire::Welcome& welcome) {
  stream_ = StreamState::up;
  if (!seats_.empty()) return true;
  const auto code = protocol::parse_room_code(welcome.code());
  const std::uint32_t players = welcome.player_count();
  if (!code || players < link::min_players || players > sim::max_players) return false;
  code_ = *code;
  public_url_ = protocol::printable(welcome.public_url());
  seats_.resize(players);
  return true;
}

bool ClientBase::note_roster(const wire::Roster& roster) {
  if (std::cmp_not_equal(roster.seats().size(), seats_.size()) ||
      roster.input_delay() > link::max_input_delay ||
      roster.shared_rom_bytes() > protocol::max_shared_rom_bytes) {
    return false;
  }
  for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
    const wire::Roster::Seat& entry = roster.seats(static_cast<int>(seat));
    seats_[seat] = {entry.taken(), protocol::clean_name(entry.name()), entry.is_browser(),
                    entry.is_away(), entry.ping_ms()};
  }
  watcher_count_ = roster.watcher_count();
  is_in_game_ = roster.started();
  shared_rom_bytes_ = roster.shared_rom_bytes();
  return true;
}

void ClientBase::update(Time now) {
  // The server is not to blame for a silence that this program slept through.
  if (const Time gap = now - std::exchange(updated_at_, now); gap > freeze_time) {
    heard_at_ = std::min(heard_at_ + gap, now);
    woke_at_ = now;
  }
  if (phase_ == Phase::leaving && now - leaving_since_ > leave_timeout) phase_ = Phase::done;
  if (phase_ == Phase::connecting && now - heard_at_ > give_up_time) {
    on_disconnected("it does not answer", now);
  }
  if (phase_ == Phase::seated) update_seated(now);
}

bool ClientBase::has_slept_since(Time then, Time now) const {
  return then < woke_at_ || now - updated_at_ > freeze_time;
}

void ClientBase::keep_connected(Time timeout, Time patience, Time now) {
  if (now - heard_at_ > patience) {
    return fail("lost", fmt::format("lost the server: {}", why_down_));
  }
  const bool is_down = stream_ == StreamState::down;
  if (now - stream_active_at_ <= (is_down ? redial_interval : timeout)) return;
  if (!is_down) on_disconnected("it does not answer", now);
  dial(now);
}

void ClientBase::send(const wire::ClientMessage& message) {
  transport_.send(protocol::framed(message));
}

void ClientBase::send_seen(Time now) {
  seen_at_ = now;
  wire::ClientMessage message;
  message.mutable_seen()->set_bytes(static_cast<std::uint32_t>(std::exchange(unseen_bytes_, 0)));
  send(message);
}

void ClientBase::send_seen_if_due(Time now) {
  const bool is_due = unseen_bytes_ > 0 || now - seen_at_ >= seen_interval;
  if (is_due && stream_ == StreamState::up) send_seen(now);
}

void ClientBase::send_leave(Time now) {
  phase_ = Phase::leaving;
  leaving_since_ = now;
  wire::ClientMessage message;
  message.mutable_leave();
  send(message);
}

void ClientBase::fail(std::string_view reason, std::string_view why) {
  if (is_over()) return;
  phase_ = Phase::failed;
  failure_reason_ = reason;
  failure_ = why;
}

void ClientBase::fail_as_garbage(std::string_view why) {
  fail(protocol::name_of(wire::Goodbye::GARBAGE), why);
}

void ClientBase::fail_with(const wire::Goodbye& goodbye) {
  std::string text = protocol::printable(goodbye.text());
  if (!player_.is_browser) text += flag_hint(goodbye, rom_.has_value());
  if (goodbye.has_rom()) {
    const auto theirs = protocol::RomIdentity::read(goodbye.rom());
    const auto difference = rom_ ? find_difference(theirs, *rom_) : std::nullopt;
    text += ": " + (difference ? difference->detail : theirs.name);
  } else if (!player_.is_browser && goodbye.reason() != wire::Goodbye::DESYNC) {
    text.insert(0, "the server closed the connection: ");
  }
  fail(protocol::name_of(goodbye.reason()), text);
}

// Only this client can have replaced its connection, with a Hello that was delayed on one that it
// had given up.
bool ClientBase::allows_redial(const wire::Goodbye& goodbye) {
  const wire::Goodbye::Reason reason = goodbye.reason();
  return reason == wire::Goodbye::IDLE || reason == wire::Goodbye::SLOW_READER ||
         reason == wire::Goodbye::SERVER_FULL || reason == wire::Goodbye::REPLACED;
}

std::vector<std::string> ClientBase::take_messages() { return std::exchange(messages_, {}); }

}  // namespace framelock::client
