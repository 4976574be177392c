#include "net/client/client_base.h"

#include <fmt/core.h>

#include <utility>

#include "net/link/packets.h"
#include "net/protocol/framing.h"
#include "net/protocol/wire.pb.h"
#include "sim/engine/any_world.h"

namespace framelock::client {

void ClientBase::on_bytes(std::string_view bytes, Time now) {
  // A Welcome holds the packs of a Hello, and a little more.
  constexpr std::size_t max_bytes = protocol::max_greeting_bytes + protocol::max_message_bytes;
  heard_at_ = now;
  unread_ += bytes;
  std::string_view rest = unread_;
  wire::ServerMessage message;
  while (!is_over()) {
    const auto found = protocol::unframe(rest, max_bytes, message);
    if (found == protocol::Unframed::incomplete) break;
    const std::uint32_t players = message.welcome().player_count();  // 0 unless it is a Welcome
    const bool may_be_first =
        message.has_goodbye() || (players >= link::min_players && players <= sim::max_players);
    if (found != protocol::Unframed::message || (phase_ == Phase::connecting && !may_be_first)) {
      return fail(not_a_server);
    }
    unacknowledged_footage_ += message.footage().match().size();
    receive(message, now);
  }
  unread_.erase(0, unread_.size() - rest.size());
}

void ClientBase::send_hello(std::uint32_t needed_version) {
  wire::ClientMessage message;
  wire::Hello& hello = *message.mutable_hello();
  hello.set_protocol_version(needed_version_ = needed_version);
  hello.set_newest_version(protocol::version);
  hello.set_state_version(sim::state_version);
  hello.set_platformer_state_version(sim::platformer_state_version);
  if (rom_) rom_->write(*hello.mutable_rom());
  write_request(hello);
  send(message);
}

void ClientBase::send(const wire::ClientMessage& message) {
  transport_.send(protocol::framed(message));
}

void ClientBase::send_seen() {
  wire::ClientMessage message;
  message.mutable_seen()->set_bytes(
      static_cast<std::uint32_t>(std::exchange(unacknowledged_footage_, 0)));
  send(message);
}

void ClientBase::fail(std::string_view why) {
  if (is_over()) return;
  phase_ = Phase::failed;
  failure_ = why;
}

void ClientBase::fail_with(const wire::Goodbye& goodbye) {
  const std::string text = protocol::printable(goodbye.text());
  if (goodbye.reason() == wire::Goodbye::VERSION && needed_version_ > protocol::oldest_version &&
      text.find("has protocol") != std::string::npos) {
    return fail(fmt::format("{} a newer framelock-server: {}",
                            rom_ ? "a room that plays a ROM needs" : "watching needs", text));
  }
  if (goodbye.has_rom()) {
    const auto theirs = protocol::RomIdentity::read(goodbye.rom());
    const auto difference = rom_ ? find_difference(theirs, *rom_) : std::nullopt;
    return fail(fmt::format("{}: {}", text, difference ? difference->detail : theirs.name));
  }
  fail(fmt::format("the server closed the connection: {}", text));
}

std::vector<std::string> ClientBase::take_messages() { return std::exchange(messages_, {}); }

}  // namespace framelock::client
