// Each of these sets up a sound game in memory, and lets the input speak out of turn in it.

#include <array>
#include <deque>
#include <functional>
#include <string>

#include "net/client/client.h"
#include "net/link/station.h"
#include "net/protocol/framing.h"
#include "net/protocol/wire.pb.h"
#include "net/server/server.h"
#include "tests/fuzz/targets.h"
#include "tests/net/fake/network.h"
#include "tests/net/fake/scripted_console.h"
#include "tests/net/fake/server_io.h"

namespace framelock::fuzz {
namespace {

// The input is a series of these: a byte that says what to do, a byte of length, and the payload.
struct Move {
  unsigned kind = 0;
  std::string_view payload;
};

bool take_move(std::string_view& bytes, Move& move) {
  if (bytes.size() < 2) return false;
  move = {static_cast<unsigned char>(bytes[0]),
          bytes.substr(2, static_cast<unsigned char>(bytes[1]))};
  bytes.remove_prefix(2 + move.payload.size());
  return true;
}

// A server, and the clients of one room for two.
class Network : testing::FakeServerIo {
 public:
  Network() {
    static const std::string pack = testing::pack_of(testing::arena());
    seat(client::Host{pack, 2, 1});
    seat(client::Join{ends_[0].client.code()});
    for (int frame = 0; frame < 30; ++frame) pass(protocol::frame_time);
  }

  void make(const Move& move) {
    End& end = ends_[move.kind / 8 % 2];
    const std::string framed =
        static_cast<char>(move.payload.size() & 0x7F) + std::string(move.payload);
    switch (move.kind % 8) {
      case 0: server_.on_bytes(end.id, framed, now_); break;
      case 1: server_.on_bytes(end.id, move.payload, now_); break;
      case 2: server_.on_datagram({}, end.last_datagram + std::string(move.payload), now_); break;
      case 3: end.client.on_bytes(framed, now_); break;
      case 4: end.client.on_datagram(end.last_heard + std::string(move.payload), now_); break;
      case 5:
        server_.on_connected(++last_id_, {}, now_);
        server_.on_bytes(last_id_, framed, now_);
        break;
      case 6: server_.on_disconnected(end.id); break;
      default: now_ += protocol::frame_time * move.kind;
    }
    pass(protocol::frame_time);
  }

 private:
  // Protobuf merges what is appended to a message, so the last datagram lends the input its ticket.
  struct End : client::Transport {
    End(Network& owner, client::RoomRequest request)
        : network(owner), client(*this, std::move(request), owner.now_) {}

    void connect() override {
      network.later([this] {
        network.server_.on_connected(id = ++network.last_id_, peer(), network.now_);
        client.on_connected(network.now_);
      });
    }
    void send(std::string_view bytes) override {
      network.later(
          [this, copy = std::string(bytes)] { network.server_.on_bytes(id, copy, network.now_); });
    }
    void send_datagram(std::string_view bytes) override {
      last_datagram = bytes;
      network.later([this] { network.server_.on_datagram(peer(), last_datagram, network.now_); });
    }
    server::Peer peer() const { return {{}, static_cast<std::uint16_t>(id)}; }

    Network& network;
    server::ConnectionId id = 0;
    std::string last_datagram;
    std::string last_heard;
    client::Client client;
  };

  void seat(client::RoomRequest request) {
    ends_.emplace_back(*this, std::move(request));
    pass({});
  }

  void later(std::function<void()> event) { events_.push_back(std::move(event)); }

  void pass(protocol::Time time) {
    server_.tick(now_ += time);
    for (End& end : ends_) {
      end.client.begin_frame();
      end.client.update(now_);
    }
    for (; !events_.empty(); events_.pop_front()) {
      events_.front()();
      server_.flush(now_);
    }
  }

  void to_end(server::ConnectionId id, const std::function<void(End&)>& action) {
    later([this, id, action] {
      for (End& end : ends_) {
        if (end.id == id) action(end);
      }
    });
  }

  std::size_t send(server::ConnectionId id, std::string_view bytes) override {
    to_end(id, [this, copy = std::string(bytes)](End& end) { end.client.on_bytes(copy, now_); });
    return 0;
  }
  void close(server::ConnectionId id) override {
    to_end(id, [this](End& end) { end.client.on_disconnected("closed", now_); });
  }
  void send_datagram(const server::Peer& to, std::string_view bytes) override {
    to_end(to.port, [this, copy = std::string(bytes)](End& end) {
      end.client.on_datagram(end.last_heard = copy, now_);
    });
  }

  protocol::Time now_ = std::chrono::hours(1);
  server::ConnectionId last_id_ = 0;
  std::deque<std::function<void()>> events_;
  std::deque<End> ends_;
  server::Server server_{*this, {}};
};

void feed_network(std::string_view bytes) {
  Network network;
  for (Move move; take_move(bytes, move);) network.make(move);
}

// A ROM's room of two browsers, in its game. The host is still uploading, a lookup is downloading,
// and a third browser watches.
class BrowserRoom {
 public:
  BrowserRoom() {
    static const std::vector<std::uint8_t> rom(4 * protocol::upload_chunk_bytes + 9);
    const testing::Conditions browser{.lanes = 1};
    const client::Host host{
        .player_count = 2, .rom = {{testing::fake_rom()}}, .startup = "start", .shared_rom = rom};
    network_.seat_one(host, {.bits_per_second = 200'000, .lanes = 1}, {});
    network_.seat_one(network_.next_guest(), browser, {});
    network_.look_up(browser).lookup.download();
    ends_ = {&network_[0], &network_[1], &network_.lookups[0], &network_.watch(browser)};
    network_.run_for(30 * protocol::frame_time);
  }

  void make(const Move& move) {
    const unsigned which = move.kind / 8;
    testing::Endpoint& end = *ends_[which % ends_.size()];
    const std::string framed = with_length(std::string(move.payload));
    switch (move.kind % 8) {
      case 0: end.send(framed); break;
      case 1: end.lanes->on_message(1 + which / 4, framed, network_.now); break;
      case 2: end.lanes->on_message(1 + which / 4, move.payload, network_.now); break;
      case 3: greet(which, move.payload); break;
      case 4: network_.server.on_bytes(stray_, framed, network_.now); break;
      case 5: which / 4 % 2 == 0 ? end.reset_connection() : end.reset_lane(); break;
      case 6: send_chunk(end, move.payload); break;
      default: end.freeze(protocol::frame_time * move.kind);
    }
    network_.run_for(protocol::frame_time);
  }

 private:
  static std::string with_length(const std::string& message) {
    wire::RomChunk holder;
    holder.set_rom(message);
    return holder.SerializeAsString().erase(0, 1);  // the field's tag
  }

  // Protobuf merges what is appended to a message, so a sound Hello lends the input its secrets.
  void greet(unsigned which, std::string_view payload) {
    const client::Client& player = network_[which / 8 % 2].client;
    wire::ClientMessage message;
    wire::Hello& hello = *message.mutable_hello();
    hello.set_protocol_version(protocol::version);
    hello.set_state_version(sim::state_version);
    testing::fake_rom().write(*hello.mutable_rom());
    wire::Ticket ticket;
    ticket.set_room(1);
    // The server drew the room's code, and then a key and a token for each seat.
    ticket.set_token(network_.secrets.at(which / 8 % 2 * 2 + 2));
    switch (which % 8) {
      case 0: hello.mutable_open()->set_player_count(2); break;
      case 1: hello.set_look_up(player.code()); break;
      case 2: hello.set_watch(player.code()); break;
      case 3: *hello.mutable_lane() = ticket; break;
      case 4: *hello.mutable_resume() = ticket; break;
      case 5: hello.set_seat_key(player.ticket()); [[fallthrough]];
      default: hello.set_join(player.code());
    }
    network_.server.on_connected(++stray_, {}, network_.now);
    network_.server.on_bytes(stray_, with_length(message.SerializeAsString().append(payload)),
                             network_.now);
  }

  // A whole chunk is longer than a move.
  static void send_chunk(testing::Endpoint& end, std::string_view payload) {
    wire::ClientMessage message;
    message.mutable_rom_chunk()->mutable_rom()->resize(32 * payload.size());
    end.send(protocol::framed(message));
  }

  testing::Network network_;
  std::array<testing::Endpoint*, 4> ends_{};
  server::ConnectionId stray_ = testing::Network::first_stray_id;
};

void feed_browsers(std::string_view bytes) {
  BrowserRoom room;
  for (Move move; take_move(bytes, move);) room.make(move);
}

// One console on a cable, which hears raw words or any payload under a sound checksum.
void feed_cable(std::string_view bytes) {
  static const formats::OwnedPack game = testing::arena();
  link::Station console;
  console.select(0, &game.rules());
  const std::uint32_t own_seat = bytes.size() % sim::max_players;
  for (Move move; take_move(bytes, move);) {
    const std::size_t seat = move.kind % 4;
    const auto hear = [&](link::Word word) {
      link::Transfer transfer{{link::idle_word, link::idle_word, link::idle_word, link::idle_word},
                              own_seat};
      transfer.words[seat] = word;
      console.port().exchange(transfer);
    };
    link::Payload payload{.size = std::min(move.payload.size() / 2, link::Payload::max_cells)};
    std::copy_n(move.payload.begin(), 2 * payload.size,
                reinterpret_cast<char*>(payload.cells.data()));
    switch (move.kind / 4 % 4) {
      case 0: std::for_each_n(payload.cells.begin(), payload.size, hear); break;
      case 1: console.start(link::cable_input_delay); break;
      case 2:
        payload = link::encode(
            link::Hello{.digest = link::game_digest(game.rules()),
                        .player_count = static_cast<std::uint8_t>(payload.cells[0] % 8),
                        .input_delay = static_cast<std::uint8_t>(payload.cells[1] % 16)});
        [[fallthrough]];
      default:
        for (link::Word& cell : payload.cells) cell &= (1U << link::cell_bits) - 1;
        if (const link::Burst burst(payload); payload.size > 0)
          std::ranges::for_each(burst.words(), hear);
    }
    console.update(sim::Pad{static_cast<std::uint16_t>(move.kind)});
  }
}

constexpr std::array of_the_link{Target{"network", feed_network}, Target{"browsers", feed_browsers},
                                 Target{"cable", feed_cable}};

}  // namespace

std::span<const Target> link_targets() { return of_the_link; }

}  // namespace framelock::fuzz
