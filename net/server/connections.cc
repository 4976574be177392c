#include "net/server/connections.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "net/protocol/framing.h"
#include "net/protocol/names.h"
#include "net/protocol/wire.pb.h"

namespace framelock::server {
namespace {

using protocol::Unframed;
using wire::Goodbye;

std::size_t max_bytes_from(const Connection& connection) {
  if (connection.room == 0) return protocol::max_greeting_bytes;
  return protocol::max_message_bytes +
         (connection.chunks_due > 0 ? protocol::upload_chunk_bytes : 0);
}

}  // namespace

std::string framed_goodbye(const Refusal& refusal) {
  wire::ServerMessage message;
  message.mutable_goodbye()->set_reason(refusal.reason);
  message.mutable_goodbye()->set_text(refusal.text);
  if (refusal.rom) refusal.rom->write(*message.mutable_goodbye()->mutable_rom());
  return protocol::framed(message);
}

std::string goodbye_to_unencrypted_client() {
  return framed_goodbye({Goodbye::VERSION,
                         "this server encrypts all traffic, and the client is too old for that; "
                         "upgrade framelock at both ends"});
}

Peer::Ip origin_of(const Peer& peer) {
  constexpr std::array<std::uint8_t, 12> mapped_ipv4{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xFF, 0xFF};
  Peer::Ip origin = peer.ip;
  if (!std::equal(mapped_ipv4.begin(), mapped_ipv4.end(), origin.begin())) {
    std::fill(origin.begin() + 8, origin.end(), 0);
  }
  return origin;
}

Connection* Connections::find(ConnectionId id) {
  const auto found = open_.find(id);
  return found == open_.end() ? nullptr : &found->second;
}

void Connections::admit(ConnectionId id, const Peer& peer, Time now) {
  open_[id] = {.peer = peer, .last_message = now};
  metrics_.connections = open_.size();
  count_in(id, peer);
}

void Connections::readmit(ConnectionId id, const Peer& peer, Time now) {
  Connection* connection = find(id);
  if (connection == nullptr) return;
  connection->last_message = now;
  count_out(std::exchange(connection->peer, peer));
  count_in(id, peer);
}

void Connections::count_in(ConnectionId id, const Peer& peer) {
  const Peer::Ip origin = origin_of(peer);
  const bool is_address_full = !peer.is_proxy && ++per_origin_[origin] > limits_.per_address;
  if (!is_address_full && std::ssize(open_) <= limits_.connections) return;
  dismiss(
      least_needed(id, is_address_full ? std::optional(origin) : std::nullopt),
      {Goodbye::SERVER_FULL, is_address_full ? "there are too many connections from this address"
                                             : "the server has too many connections"});
}

// The oldest connection outside a room goes first, so that silent ones cannot keep players out.
// Next comes a lane, without which play goes on. If all the others are needed, the newest goes.
ConnectionId Connections::least_needed(ConnectionId newest, std::optional<Peer::Ip> origin) const {
  ConnectionId lane = 0;
  for (const auto& [id, each] : open_) {
    if (id == newest || (origin && (each.peer.is_proxy || origin_of(each.peer) != *origin)))
      continue;
    if (each.room == 0) return id;
    if (each.is_lane) lane = id;
  }
  return lane != 0 ? lane : newest;
}

bool Connections::make_lane(ConnectionId id) {
  Connection& connection = open_.at(id);
  connection.is_lane = true;
  ++metrics_.lanes;
  const auto has_space = [](std::int64_t count, std::int64_t limit) {
    return count * 100 <= limit * lanes_up_to_percent;
  };
  return has_space(std::ssize(open_), limits_.connections) &&
         (connection.peer.is_proxy ||
          has_space(per_origin_.at(origin_of(connection.peer)), limits_.per_address));
}

void Connections::count_out(const Peer& peer) {
  const Peer::Ip origin = origin_of(peer);
  if (!peer.is_proxy && --per_origin_[origin] == 0) per_origin_.erase(origin);
}

void Connections::receive(ConnectionId id, std::string_view bytes, Time now,
                          const Handler& handle) {
  Connection* connection = find(id);
  if (connection == nullptr) return;
  connection->has_spoken = true;
  unread_bytes_ -= connection->unread.size();
  std::string buffer = std::exchange(connection->unread, {});
  buffer += bytes;

  std::string_view rest = buffer;
  wire::ClientMessage message;
  for (; connection != nullptr && !closing_.contains(id); connection = find(id)) {
    const std::size_t most = max_bytes_from(*connection);
    switch (protocol::unframe(rest, most, message)) {
      case Unframed::message: break;
      case Unframed::incomplete:
        return keep_unread(id,
                           rest.size() == buffer.size() ? std::move(buffer) : std::string(rest));
      case Unframed::too_large:
        return dismiss(id, {Goodbye::TOO_LARGE, fmt::format("a message is over {} bytes", most)});
      case Unframed::garbage:
        return dismiss(id, {Goodbye::GARBAGE, "that is not framelock's protocol"});
    }
    if (message.has_rom_chunk() && connection->chunks_due > 0) {
      --connection->chunks_due;
    } else if (!connection->rate.spend(now)) {
      return dismiss(id, {Goodbye::TOO_FAST, "too many messages"});
    }
    connection->last_message = now;
    handle(message);
  }
}

void Connections::keep_unread(ConnectionId id, std::string bytes) {
  if (bytes.size() > protocol::max_message_bytes && open_.at(id).room == 0 &&
      unread_bytes_ + bytes.size() > max_pack_memory) {
    return dismiss(id, {Goodbye::SERVER_FULL, "the server is receiving too many packs"});
  }
  unread_bytes_ += bytes.size();
  open_.at(id).unread = std::move(bytes);
}

void Connections::forget(ConnectionId id) {
  const Connection* connection = find(id);
  if (connection == nullptr) return;
  count_out(connection->peer);
  if (connection->is_lane) --metrics_.lanes;
  unread_bytes_ -= connection->unread.size();
  excess_backlog_ -= connection->excess_backlog;
  open_.erase(id);
  closing_.erase(id);
  metrics_.connections = open_.size();
}

void Connections::tick(Time now) {
  last_tick_ = now;
  for (auto next = closing_.begin(); next != closing_.end();) {
    const auto& [id, pending] = *next++;
    if (now >= pending.deadline || pending.is_written()) dismiss(id, Refusal(pending.refusal));
  }
  for (auto next = open_.begin(); next != open_.end();) {
    const auto& [id, connection] = *next++;
    if (now - connection.last_message <= idle_time || closing_.contains(id)) continue;
    dismiss(id, {Goodbye::IDLE, fmt::format("no whole message came for {} s", idle_time.count())});
  }
}

std::size_t Connections::send(ConnectionId id, const wire::ServerMessage& message) {
  Connection* connection = find(id);
  if (connection == nullptr) return 0;
  const std::string bytes = protocol::framed(message);
  if (message.has_welcome()) connection->allowed_backlog += bytes.size();
  const std::size_t backlog = io_.send(id, bytes);
  const std::size_t excess = backlog - std::min(backlog, max_backlog_bytes);
  const std::size_t before = std::exchange(connection->excess_backlog, excess);
  excess_backlog_ = excess_backlog_ - before + excess;
  if (backlog > connection->allowed_backlog) {
    dismiss(id, {Goodbye::SLOW_READER, "the client does not read what it is sent"});
  } else if (excess > before && excess_backlog_ > max_pack_memory) {
    dismiss(id, {Goodbye::SERVER_FULL, "the server is sending too much; try again soon"});
  }
  return backlog;
}

void Connections::dismiss(ConnectionId id, const Refusal& refusal) {
  const Connection* connection = find(id);
  if (connection == nullptr) return;
  const bool is_worth_logging = connection->has_spoken && !connection->is_lane;
  io_.send(id, framed_goodbye(refusal));
  io_.close(id);
  forget(id);

  ++metrics_.goodbyes[protocol::name_of(refusal.reason)];
  const bool routine = refusal.reason == Goodbye::LEFT || refusal.reason == Goodbye::SHUTDOWN;
  if (is_worth_logging && !routine && log_rate_.spend(last_tick_)) {
    io_.log(Severity::warning, fmt::format("closed connection {}: {}", id, refusal.text));
  }
}

void Connections::dismiss_once_written(ConnectionId id, const Refusal& refusal) {
  ServerIo::Condition is_written = io_.when_written();
  if (find(id) == nullptr || is_written()) return dismiss(id, refusal);
  closing_.try_emplace(id, Closing{refusal, std::move(is_written), last_tick_ + writing_time});
}

void Connections::dismiss_all(const Refusal& refusal) {
  while (!closing_.empty()) {
    dismiss(closing_.begin()->first, Refusal(closing_.begin()->second.refusal));
  }
  while (!open_.empty()) dismiss(open_.begin()->first, refusal);
}

}  // namespace framelock::server
