#include "net/server/server.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "net/protocol/framing.h"
#include "net/protocol/room_code.h"
#include "net/protocol/wire.pb.h"

namespace framelock::server {

using wire::Goodbye;

Server::Server(ServerIo& io, const Limits& limits, std::string public_url)
    : io_(io),
      limits_(limits),
      public_url_(std::move(public_url)),
      connections_(io, limits, metrics_),
      relay_datagram_(std::make_unique<wire::ServerDatagram>()),
      datagram_(std::make_unique<wire::ClientDatagram>()) {}

Server::~Server() = default;

void Server::on_connected(ConnectionId id, const Peer& peer, Time now) {
  connections_.admit(id, peer, now);
}

bool Server::on_request(ConnectionId id, const Peer& client, Time now) {
  if (!client.is_proxy && !requesters_[origin_of(client)].spend(now)) return false;
  connections_.readmit(id, client, now);
  return connections_.find(id) != nullptr;
}

void Server::on_bytes(ConnectionId id, std::string_view bytes, Time now) {
  connections_.receive(id, bytes, now, [&](const wire::ClientMessage& message) {
    if (Room* room = room_of(id)) {
      active_rooms_.push_back(connections_.find(id)->room);
      room->receive(id, message, now);
    } else if (const auto refusal = greet(id, message, now)) {
      connections_.dismiss(id, *refusal);
    }
  });
}

void Server::on_disconnected(ConnectionId id) {
  if (Room* room = room_of(id)) room->on_disconnected(id);
  connections_.forget(id);
}

void Server::on_datagram(const Peer& from, std::string_view bytes, Time now) {
  ++metrics_.datagrams_received;
  const bool is_valid =
      bytes.size() <= protocol::max_message_bytes && protocol::parse(bytes, *datagram_);
  const wire::Ticket& ticket = datagram_->ticket();
  Room* room = is_valid ? find_open_room(ticket.room()) : nullptr;
  if (room != nullptr && room->receive_datagram(from, ticket.token(), datagram_->sync(), now)) {
    active_rooms_.push_back(ticket.room());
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
    return Refusal{Goodbye::VERSION,
                   fmt::format("the client has protocol {} and state {}, but the server has {} and "
                               "{}; upgrade framelock at both ends",
                               hello.protocol_version(), hello.state_version(), protocol::version,
                               sim::state_version)};
  }
  if (hello.has_open()) return open(id, hello, now);
  if (hello.has_join()) return enter(id, hello.join(), hello, now);
  if (hello.has_watch()) return enter(id, hello.watch(), hello, now);
  if (hello.has_look_up()) return enter(id, hello.look_up(), hello, now);
  if (hello.has_lane() && !connections_.make_lane(id)) {
    return Refusal{Goodbye::SERVER_FULL, "the server has no connections to spare for lanes"};
  }
  Room* room = find_open_room((hello.has_lane() ? hello.lane() : hello.resume()).room());
  if (room == nullptr) return Refusal{Goodbye::DROPPED, "the seat is no longer held"};
  return hello.has_lane() ? room->add_lane(id, hello.lane().token(), now)
                          : room->resume(id, hello, now);
}

std::optional<Refusal> Server::open(ConnectionId id, const wire::Hello& hello, Time now) {
  if (std::ssize(rooms_) >= limits_.rooms || !has_memory_for(hello.ByteSizeLong())) {
    return Refusal{Goodbye::SERVER_FULL, "the server has no space for another room"};
  }
  if (auto refusal = Playlist::check(hello)) return refusal;
  const Peer& peer = connections_.find(id)->peer;
  if (auto refusal = check_space(hello, peer)) return refusal;

  const std::uint32_t number = ++last_room_;
  const std::string code = protocol::make_room_code(io_.random(protocol::room_code_length));
  const Services services{io_,         limits_,          metrics_,    connections_,
                          public_url_, *relay_datagram_, relay_bytes_};
  Room& room = rooms_.try_emplace(number, services, number, code, hello, peer, now).first->second;
  codes_[code] = number;
  metrics_.rooms = rooms_.size();
  return room.join(id, hello, now);
}

// A room outlives its host's connection, so the limit on connections does not bound what one
// address holds.
std::optional<Refusal> Server::check_space(const wire::Hello& hello, const Peer& host) const {
  int rooms = 0;
  std::size_t bytes = hello.ByteSizeLong();
  std::size_t rom_bytes = 0;
  for (const auto& [number, room] : rooms_) {
    if (room.host_origin() != origin_of(host)) continue;
    ++rooms;
    bytes += room.held_bytes();
    rom_bytes += room.shared_rom_bytes();
  }
  if (rooms >= limits_.per_address || bytes > max_pack_memory / addresses_to_fill) {
    return Refusal{Goodbye::SERVER_FULL, "this address already hosts too many rooms"};
  }

  const std::size_t new_rom_bytes = hello.shared_rom_bytes();
  if (new_rom_bytes == 0) return std::nullopt;
  const auto refuse_rom = [](std::string_view why) {
    return Refusal{Goodbye::SERVER_FULL,
                   fmt::format("{}; host without sharing the ROM, or try again later", why)};
  };
  if (metrics_.shared_rom_bytes + new_rom_bytes > limits_.shared_rom_bytes) {
    return refuse_rom("the server has no space for this ROM");
  }
  if (rom_bytes > 0 && rom_bytes + new_rom_bytes > limits_.shared_rom_bytes / addresses_to_fill) {
    return refuse_rom("this address already shares too many ROMs");
  }
  return std::nullopt;
}

std::optional<Refusal> Server::enter(ConnectionId id, const std::string& code,
                                     const wire::Hello& hello, Time now) {
  // A right code is refused too, or the refusal would tell wrong from right.
  GuessRate& guesses = guessers_[origin_of(connections_.find(id)->peer)];
  if (!guesses.allows(now)) {
    return Refusal{Goodbye::TOO_MANY_GUESSES, "too many wrong room codes; wait a few seconds"};
  }
  const auto found = codes_.find(code);
  Room* room = found == codes_.end() ? nullptr : find_open_room(found->second);
  if (room == nullptr) {
    guesses.spend(now);
    return Refusal{Goodbye::NO_SUCH_ROOM, "there is no room with that code"};
  }
  if (hello.has_look_up()) return room->look_up(id, now);
  if (!hello.save().empty() && !has_memory_for(hello.save().size())) {
    return Refusal{Goodbye::SERVER_FULL, "the server has no space for more save RAM"};
  }
  return hello.has_join() ? room->join(id, hello, now) : room->watch(id, hello, now);
}

bool Server::has_memory_for(std::size_t bytes) const {
  for (const auto& [number, room] : rooms_) bytes += room.held_bytes();
  return bytes <= max_pack_memory;
}

Room* Server::find_open_room(std::uint32_t number) {
  const auto found = rooms_.find(number);
  return found == rooms_.end() || found->second.is_closed() ? nullptr : &found->second;
}

Room* Server::room_of(ConnectionId id) {
  const Connection* connection = connections_.find(id);
  const auto found = connection == nullptr ? rooms_.end() : rooms_.find(connection->room);
  return found == rooms_.end() ? nullptr : &found->second;
}

bool Server::flush(Time now) {
  std::ranges::sort(active_rooms_);
  active_rooms_.erase(std::unique(active_rooms_.begin(), active_rooms_.end()), active_rooms_.end());
  std::erase_if(active_rooms_, [&](std::uint32_t number) {
    Room* room = find_open_room(number);
    return room == nullptr || !room->send_relays(now);
  });
  return !active_rooms_.empty();
}

void Server::tick(Time now) {
  for (auto& [number, room] : rooms_) room.tick(now);
  remove_empty_rooms();
  connections_.tick(now);
  const auto is_refilled = [&](const auto& entry) { return entry.second.is_refilled(now); };
  std::erase_if(guessers_, is_refilled);
  std::erase_if(requesters_, is_refilled);
}

void Server::remove_empty_rooms() {
  std::erase_if(rooms_, [&](const auto& entry) {
    const Room& room = entry.second;
    if (room.is_empty()) codes_.erase(room.code());
    return room.is_empty();
  });
  metrics_.rooms = rooms_.size();
}

void Server::shut_down(Time now) {
  const Refusal refusal{Goodbye::SHUTDOWN, "the server is shutting down"};
  for (auto& [number, room] : rooms_) room.close(refusal, now);
  remove_empty_rooms();
  connections_.dismiss_all(refusal);
}

}  // namespace framelock::server
