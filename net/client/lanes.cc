#include "net/client/lanes.h"

#include <algorithm>
#include <utility>

#include "net/protocol/framing.h"
#include "net/protocol/wire.pb.h"
#include "sim/engine/any_world.h"

namespace framelock::client {
namespace {

// A lane that brings nothing for so long is replaced.
constexpr Time lane_timeout = std::chrono::seconds(3);

// The wait before the next dial doubles with each lane that is lost, until a new one works.
constexpr Time least_backoff = std::chrono::milliseconds(250);
constexpr Time greatest_backoff = std::chrono::seconds(30);

}  // namespace

void Lanes::connect() {
  close(stream_);
  // A browser opens its WebSockets to one host in turn, and the stream must not wait.
  for (Socket& lane : lanes_) {
    if (!lane.is_open) close(lane);
  }
  sockets_.open(stream_.id = ++last_id_);
}

void Lanes::hang_up() {
  close(stream_);
  for (Socket& lane : lanes_) close(lane);
}

void Lanes::send(std::string_view bytes) {
  if (stream_.is_open) sockets_.send(stream_.id, bytes);
}

// A Transport deals only in bytes, so the ticket and the Sync are read back out of them here. With
// no lane open the datagram is lost, and the client falls back on the stream by itself.
void Lanes::send_datagram(std::string_view bytes) {
  wire::ClientDatagram datagram;
  if (!protocol::parse(bytes, datagram)) return;
  if (datagram.ticket().token() != token_) {
    for (Socket& lane : lanes_) close(lane);
    room_ = datagram.ticket().room();
    token_ = datagram.ticket().token();
    newest_serial_ = 0;
  }
  has_datagrams_ = true;
  if (open_count() == 0) return;
  do {
    turn_ = (turn_ + 1) % lanes_.size();
  } while (!lanes_[turn_].is_open);
  wire::ClientMessage message;
  message.set_allocated_sync(datagram.release_sync());
  sockets_.send(lanes_[turn_].id, protocol::framed(message));
}

void Lanes::update(Time now) {
  for (Socket& lane : lanes_) {
    if (lane.id != 0 && now - lane.active_at > lane_timeout) give_up(lane, now);
  }
  const auto is_opening = [](const Socket& lane) { return lane.id != 0 && !lane.is_open; };
  const bool is_wanted = std::exchange(has_datagrams_, false) && stream_.is_open;
  if (!is_wanted || now < next_dial_at_ || std::ranges::any_of(lanes_, is_opening)) return;
  if (Socket* lane = find_lane(0)) {
    lane->active_at = now;
    sockets_.open(lane->id = ++last_id_);
  }
}

void Lanes::on_open(SocketId id, Time now) {
  if (id == stream_.id) {
    stream_.is_open = true;
    next_dial_at_ = backoff_ = {};  // this may be another network
    return listener_->on_connected(now);
  }
  Socket* lane = find_lane(id);
  if (lane == nullptr) return;
  lane->is_open = true;
  lane->active_at = now;
  wire::ClientMessage message;
  wire::Hello& hello = *message.mutable_hello();
  hello.set_protocol_version(protocol::version);
  hello.set_state_version(sim::state_version);
  hello.mutable_lane()->set_room(room_);
  hello.mutable_lane()->set_token(token_);
  sockets_.send(id, protocol::framed(message));
}

void Lanes::on_message(SocketId id, std::string_view bytes, Time now) {
  if (id == stream_.id) return listener_->on_bytes(bytes, now);
  Socket* lane = find_lane(id);
  if (lane == nullptr) return;
  lane->active_at = now;
  lane->unread += bytes;
  take_relays(*lane, now);
}

void Lanes::take_relays(Socket& lane, Time now) {
  std::string_view rest = lane.unread;
  wire::ServerMessage message;
  for (;;) {
    const auto found = protocol::unframe(rest, protocol::max_message_bytes, message);
    if (found == protocol::Unframed::incomplete) break;
    if (found != protocol::Unframed::message || !message.has_relay()) return give_up(lane, now);
    if (lane.id == last_id_) backoff_ = {};
    // A Relay that was overtaken has no news, and would look like a slow round trip.
    if (message.relay().serial() <= newest_serial_) continue;
    newest_serial_ = message.relay().serial();
    wire::ServerDatagram datagram;
    datagram.set_allocated_relay(message.release_relay());
    listener_->on_datagram(datagram.SerializeAsString(), now);
  }
  lane.unread.erase(0, lane.unread.size() - rest.size());
}

void Lanes::on_close(SocketId id, Time now) {
  if (id == stream_.id) {
    // A browser does not say why.
    const bool was_open = std::exchange(stream_, {}).is_open;
    return listener_->on_disconnected(was_open ? "it hung up" : "no connection could be made", now);
  }
  if (Socket* lane = find_lane(id)) {
    lane->id = 0;
    give_up(*lane, now);
  }
}

void Lanes::give_up(Socket& lane, Time now) {
  close(lane);
  backoff_ = std::clamp(2 * backoff_, least_backoff, greatest_backoff);
  next_dial_at_ = now + backoff_;
}

void Lanes::close(Socket& socket) {
  if (const SocketId id = std::exchange(socket, {}).id) sockets_.close(id);
}

Lanes::Socket* Lanes::find_lane(SocketId id) {
  const auto found =
      std::ranges::find_if(lanes_, [&](const Socket& lane) { return lane.id == id; });
  return found == lanes_.end() ? nullptr : &*found;
}

std::size_t Lanes::open_count() const {
  return std::ranges::count_if(lanes_, [](const Socket& lane) { return lane.is_open; });
}

}  // namespace framelock::client
