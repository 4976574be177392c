#include "net/server/server.h"

#include <fmt/core.h>

#include "net/protocol/framing.h"
#include "net/protocol/room_code.h"
#include "net/protocol/wire.pb.h"

namespace framelock::server {

using wire::Goodbye;

Server::Server(Outside& outside, const Limits& limits)
    : outside_(outside),
      limits_(limits),
      connections_(outside, limits, metrics_),
      relayer_(outside, connections_, metrics_),
      datagram_(std::make_unique<wire::ClientDatagram>()) {}

Server::~Server() = default;

void Server::on_connected(ConnectionId id, const Peer& peer, Time now) {
  connections_.admit(id, peer, now);
}

void Server::on_bytes(ConnectionId id, std::string_view bytes, Time now) {
  connections_.receive(id, bytes, now, [&](const wire::ClientMessage& message) {
    const std::uint32_t number = connections_.find(id)->room;
    if (Room* room = find_room(number)) {
      room->receive(id, message, now);
      stirred_.push_back(number);
    } else if (const auto refusal = greet(id, message, now)) {
      connections_.dismiss(id, *refusal);
    }
  });
}

void Server::on_disconnected(ConnectionId id) { connections_.forget(id); }

void Server::on_datagram(const Peer& from, std::string_view bytes, Time now) {
  ++metrics_.datagrams_received;
  const bool sound =
      bytes.size() <= protocol::max_message_bytes && protocol::parse(bytes, *datagram_);
  const wire::Ticket& ticket = datagram_->ticket();
  Room* room = sound ? find_room(ticket.room()) : nullptr;
  if (room != nullptr && room->receive_datagram(from, ticket.token(), datagram_->sync(), now)) {
    stirred_.push_back(ticket.room());
  } else {
    ++metrics_.datagrams_ignored;
  }
}

std::optional<Refusal> Server::greet(ConnectionId id, const wire::ClientMessage& message,
                                     Time now) {
  if (!message.has_hello()) return Refusal{Goodbye::GARBAGE, "that is not framelock's protocol"};
  const wire::Hello& hello = message.hello();
  if (hello.protocol_version() != protocol::version ||
      hello.state_version() != sim::state_version) {
    return Refusal{
        Goodbye::VERSION,
        fmt::format("the client has protocol {} and state {}, but the server has {} and {}",
                    hello.protocol_version(), hello.state_version(), protocol::version,
                    sim::state_version)};
  }
  if (hello.has_open()) return open(id, hello, now);
  if (hello.has_join()) return join(id, hello, now);
  if (Room* room = find_room(hello.resume().room())) {
    return room->resume(id, hello.resume().token(), now);
  }
  return Refusal{Goodbye::DROPPED, "the seat is no longer held"};
}

std::optional<Refusal> Server::open(ConnectionId id, const wire::Hello& hello, Time now) {
  const wire::Open& open = hello.open();
  if (std::ssize(rooms_) >= limits_.rooms || pack_memory_ + open.pack().size() > max_pack_memory) {
    return Refusal{Goodbye::SERVER_FULL, "the server has no space for another room"};
  }
  if (auto refusal = check_open(hello)) return refusal;

  const std::uint32_t number = ++last_room_;
  const std::string code = protocol::make_room_code(outside_.random(protocol::room_code_length));
  const Services services{outside_, metrics_, connections_, relayer_};
  Room& room = rooms_.try_emplace(number, services, number, code, open, now).first->second;
  codes_[code] = number;
  pack_memory_ += room.pack_bytes();
  metrics_.rooms = rooms_.size();
  return room.join(id, now);
}

std::optional<Refusal> Server::join(ConnectionId id, const wire::Hello& hello, Time now) {
  // A right code is refused too, or the refusal would tell wrong from right.
  GuessRate& guesses = guessers_[origin_of(connections_.find(id)->peer)];
  if (!guesses.allows(now)) {
    return Refusal{Goodbye::TOO_MANY_GUESSES, "too many wrong room codes; wait a few seconds"};
  }
  const auto found = codes_.find(hello.join());
  if (Room* room = found == codes_.end() ? nullptr : find_room(found->second)) {
    if (auto refusal = check_can_play(hello, room->rules())) return refusal;
    return room->join(id, now);
  }
  guesses.spend(now);
  return Refusal{Goodbye::NO_SUCH_ROOM, "there is no room with that code"};
}

Room* Server::find_room(std::uint32_t number) {
  const auto found = rooms_.find(number);
  return found == rooms_.end() || found->second.is_closed() ? nullptr : &found->second;
}

void Server::flush(Time now) {
  for (const std::uint32_t number : stirred_) {
    if (Room* room = find_room(number)) room->send_relays(now);
  }
  stirred_.clear();
}

void Server::tick(Time now) {
  for (auto& [number, room] : rooms_) {
    if (!room.is_closed()) room.tick(now);
  }
  remove_closed_rooms();
  connections_.tick(now);
  std::erase_if(guessers_, [&](const auto& entry) { return entry.second.is_rested(now); });
}

void Server::remove_closed_rooms() {
  std::erase_if(rooms_, [&](const auto& entry) {
    const Room& room = entry.second;
    if (room.is_closed()) {
      codes_.erase(room.code());
      pack_memory_ -= room.pack_bytes();
    }
    return room.is_closed();
  });
  metrics_.rooms = rooms_.size();
}

void Server::shut_down() {
  const Refusal refusal{Goodbye::SHUTDOWN, "the server is shutting down"};
  for (auto& [number, room] : rooms_) room.close(refusal);
  remove_closed_rooms();
  connections_.dismiss_all(refusal);
}

}  // namespace framelock::server
