// Each of these sets up a sound game in memory, and lets the input speak out of turn in it.

#include <array>
#include <deque>
#include <functional>
#include <string>

#include "net/client/client.h"
#include "net/link/station.h"
#include "net/server/server.h"
#include "tests/fuzz/targets.h"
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
  // Protobuf merges what is appended to a message, so the last datagram lends the input its token.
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

constexpr std::array of_the_link{Target{"network", feed_network}, Target{"cable", feed_cable}};

}  // namespace

std::span<const Target> link_targets() { return of_the_link; }

}  // namespace framelock::fuzz
