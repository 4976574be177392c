#pragma once

// A server in memory, and messages for it that are written by hand.

#include <deque>
#include <set>

#include "net/protocol/framing.h"
#include "net/protocol/wire.pb.h"
#include "net/server/server.h"
#include "tests/net/fake/scripted_console.h"
#include "tests/net/fake/server_io.h"
#include "third_party/catch2.h"

namespace framelock::server {

using namespace std::chrono_literals;
using wire::Goodbye;

inline Peer peer(std::uint8_t number) { return {{number}, 4000}; }

inline wire::ClientMessage hello() {
  wire::ClientMessage message;
  message.mutable_hello()->set_protocol_version(protocol::version);
  message.mutable_hello()->set_state_version(sim::state_version);
  return message;
}

inline wire::ClientMessage open_message(std::uint32_t player_count = 2) {
  wire::ClientMessage message = hello();
  message.mutable_hello()->mutable_open()->set_pack(testing::pack_of(testing::arena()));
  message.mutable_hello()->mutable_open()->set_player_count(player_count);
  return message;
}

inline wire::ClientMessage open_rom_message() {
  wire::ClientMessage message = open_message();
  message.mutable_hello()->mutable_open()->clear_pack();
  message.mutable_hello()->mutable_rom()->set_digest("1");
  return message;
}

inline wire::ClientMessage sync_message(std::uint32_t after = 0,
                                        const std::vector<std::uint32_t>& pads = {}) {
  wire::ClientMessage message;
  wire::Sync& sync = *message.mutable_sync();
  sync.set_trip_ms(1);
  sync.set_pads_after(after);
  sync.mutable_pads()->Add(pads.begin(), pads.end());
  sync.mutable_heard()->Resize(2, 0);
  return message;
}

struct ServerFixture : testing::FakeServerIo {
  explicit ServerFixture(const Limits& limits = {}) : server(*this, limits) {}

  std::size_t send(ConnectionId id, std::string_view bytes) override {
    REQUIRE(protocol::unframe(bytes, bytes.size(), inbox[id].emplace_back()) ==
            protocol::Unframed::message);
    return backlog;
  }
  void close(ConnectionId id) override { closed.insert(id); }
  void send_datagram(const Peer&, std::string_view) override { ++datagrams; }

  ConnectionId connect(std::uint8_t from = 1) {
    server.on_connected(++last_id, peer(from), now);
    return last_id;
  }

  ConnectionId say(ConnectionId id, const wire::ClientMessage& message) {
    server.on_bytes(id, protocol::framed(message), now);
    server.flush(now);
    return id;
  }

  ConnectionId join(const std::string& code, std::uint8_t from = 1) {
    wire::ClientMessage message = hello();
    message.mutable_hello()->set_join(code);
    return say(connect(from), message);
  }

  void shout(const Peer& from, const wire::Ticket& ticket, const wire::ClientMessage& message) {
    wire::ClientDatagram datagram;
    *datagram.mutable_ticket() = ticket;
    *datagram.mutable_sync() = message.sync();
    server.on_datagram(from, datagram.SerializeAsString(), now);
    server.flush(now);
  }

  void wait(Time length) { server.tick(now += length); }

  const wire::Welcome& welcome(ConnectionId id) { return inbox.at(id).front().welcome(); }

  // The reason that it was closed with, if it was.
  std::optional<Goodbye::Reason> fate(ConnectionId id) {
    if (!closed.contains(id)) return std::nullopt;
    return inbox.at(id).back().goodbye().reason();
  }

  std::string last_words(ConnectionId id) { return inbox.at(id).back().goodbye().text(); }

  Time now = 1h;
  std::map<ConnectionId, std::deque<wire::ServerMessage>> inbox;
  std::set<ConnectionId> closed;
  ConnectionId last_id = 0;
  std::size_t backlog = 0;
  int datagrams = 0;
  Server server;
};

// A game for two that has just started.
struct Table : ServerFixture {
  Table() {
    say(host, sync_message());
    say(guest, sync_message());
    REQUIRE(matches.size() == 1);
  }

  // What the host is told of the guest's pads.
  std::vector<std::uint32_t> guest_pads() {
    say(host, sync_message());
    const auto& pads = inbox[host].back().relay().seats(1).pads();
    return {pads.begin(), pads.end()};
  }

  ConnectionId host = say(connect(1), open_message());
  ConnectionId guest = join(welcome(host).code(), 2);
};

}  // namespace framelock::server
