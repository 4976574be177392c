#include "net/client/room_lookup.h"

#include <utility>

#include "net/protocol/wire.pb.h"

namespace framelock::client {
namespace {

// A browser shows only whole WebSocket messages, and a long one takes seconds on a slow link.
constexpr std::chrono::seconds lookup_timeout{6};
constexpr std::chrono::seconds lookup_patience{30};

// So many bytes are acknowledged at once, without waiting for the next update.
constexpr std::size_t prompt_seen_bytes = 64 << 10;

}  // namespace

RoomLookup::RoomLookup(Transport& transport, std::string code, Time now)
    : ClientBase(transport, {.is_browser = true}, {}, now), asked_code_(std::move(code)) {}

void RoomLookup::write_request(wire::Hello& hello) const { hello.set_look_up(asked_code_); }

void RoomLookup::download() {
  if (!std::exchange(wants_rom_, true) && stream_ == StreamState::up) ask_for_rom();
}

void RoomLookup::ask_for_rom() {
  wire::ClientMessage message;
  message.mutable_download()->set_from(static_cast<std::uint32_t>(downloaded_.size()));
  send(message);
}

double RoomLookup::rom_progress() const {
  if (is_downloaded()) return 1;
  if (!is_rom_shared()) return 0;
  return static_cast<double>(downloaded_.size()) / static_cast<double>(shared_rom_bytes_);
}

void RoomLookup::update_seated(Time now) {
  keep_connected(lookup_timeout, lookup_patience, now);
  if (!is_over()) send_seen_if_due(now);
}

void RoomLookup::receive(const wire::ServerMessage& message, Time now) {
  if (phase_ == Phase::leaving) {
    if (message.has_goodbye()) phase_ = Phase::done;
  } else if (message.has_goodbye() && phase_ == Phase::seated && allows_redial(message.goodbye())) {
    on_disconnected(protocol::printable(message.goodbye().text()), now);
  } else if (message.has_goodbye()) {
    fail_with(message.goodbye());
  } else if (message.has_welcome()) {
    const wire::Welcome& welcome = message.welcome();
    if (welcome.has_rom()) identity_ = protocol::RomIdentity::read(welcome.rom());
    startup_ = welcome.startup();
    if (wants_rom_) ask_for_rom();
  } else if (message.has_roster()) {
    phase_ = Phase::seated;
  } else if (!message.rom_chunk().rom().empty()) {
    take_chunk(message.rom_chunk().rom(), now);
  }
}

void RoomLookup::take_chunk(std::string_view bytes, Time now) {
  if (!wants_rom_ || downloaded_.size() + bytes.size() > shared_rom_bytes_) {
    return fail_as_garbage();
  }
  downloaded_.reserve(shared_rom_bytes_);
  downloaded_.insert(downloaded_.end(), bytes.begin(), bytes.end());
  if (downloaded_.size() == shared_rom_bytes_) return send_leave(now);
  if (unseen_bytes_ >= prompt_seen_bytes) send_seen(now);
}

}  // namespace framelock::client
