#include "tools/dev/bench/net/crowd.h"

#include <algorithm>
#include <deque>

#include "net/client/ack_tracker.h"
#include "net/protocol/framing.h"
#include "net/protocol/wire.pb.h"
#include "net/server/shell/datagrams.h"
#include "tests/net/fake/random.h"
#include "tests/net/fake/scripted_console.h"
#include "tools/dev/bench/net/player.h"

namespace framelock::bench {
namespace {

using namespace std::chrono_literals;
using protocol::steady_time;
using server::udp;
namespace asio = boost::asio;

constexpr std::size_t room_size = 4;
constexpr std::size_t seal_bytes = secure::nonce_bytes + secure::tag_bytes;
constexpr std::uint32_t input_delay = 1;
constexpr std::uint32_t stream_interval = 60;  // frames, as in the real client

struct ScriptedConsole {
  ScriptedConsole(Player::Network& network, std::size_t index, server::Datagrams* socket,
                  wire::Hello hello)
      : line(network, index, socket, std::move(hello)) {
    table.terms = {room_size, line.welcome().seat(), input_delay};
  }

  link::PadLog& pads(std::size_t seat) { return table.seats[seat].pads; }

  Player line;
  link::Table table;
  client::AckTracker ack_tracker{table};
  bool started = false;
  std::uint32_t frames = 0;
  std::uint32_t confirmed = 0;
  std::array<Time, link::PadLog::kept> sent_at{};  // by frame
};

}  // namespace

struct Crowd::Parts {
  void run_frame(std::size_t index);
  void take_pad(ScriptedConsole& player);
  void receive(std::size_t index, std::string_view bytes);

  Player::Network network;
  testing::PadScript script;
  std::vector<sim::AnyWorld> worlds;
  std::deque<ScriptedConsole> players;  // room by room
  std::deque<server::Datagrams> sockets;
  std::vector<std::pair<Time, std::size_t>> turns;  // each player's phase, in order
  wire::ClientDatagram outgoing;
  wire::ServerDatagram incoming;
  Tally tally;
};

Crowd::Crowd(std::uint16_t port, Kind kind, int rooms, Time longest)
    : parts_(std::make_unique<Parts>()) {
  Parts& crowd = *parts_;
  crowd.network.server = {asio::ip::address_v4::loopback(), port};
  crowd.network.on_datagram = [&crowd](Player& player, std::string_view bytes) {
    crowd.receive(player.index(), bytes);
  };
  const formats::OwnedPack game = testing::arena();
  crowd.worlds = crowd.script.play(game.rules(), room_size, longest / protocol::frame_time + 60);
  testing::Random random(1);
  for (std::size_t index = 0; index < rooms * room_size; ++index) {
    wire::Hello hello;
    if (index % room_size == 0) {
      hello.mutable_open()->set_pack(testing::pack_of(game));
      hello.mutable_open()->set_player_count(room_size);
    } else {
      hello.set_join(crowd.players.back().line.welcome().code());
    }
    const bool has_udp = kind == Kind::windows;
    if (has_udp && index % players_per_socket == 0) {
      crowd.sockets.emplace_back(udp::socket(crowd.network.io, {udp::v4(), 0}));
    }
    crowd.players.emplace_back(crowd.network, index, has_udp ? &crowd.sockets.back() : nullptr,
                               hello);
    crowd.turns.emplace_back(random.between(0, protocol::frame_time.count() - 1), index);
    // The server would drop the first players if they were silent until the last had come.
    if (crowd.players.size() % (25 * room_size) == 0) {
      std::ranges::sort(crowd.turns);
      play(protocol::frame_time);
    }
  }
  std::ranges::sort(crowd.turns);
}

Crowd::~Crowd() = default;

bool Crowd::has_all_lanes() const {
  return std::ranges::all_of(parts_->players, &Player::has_all_lanes, &ScriptedConsole::line);
}

Tally Crowd::play(Time length) {
  Parts& crowd = *parts_;
  crowd.tally = {.frames_due = length / protocol::frame_time * crowd.players.size()};
  const server::Datagrams::Handler receive = [&](const server::Peer& from, std::string_view bytes) {
    crowd.players.at(player_at(from.local_ip)).line.take_sealed(bytes);
  };
  // It never sleeps: a virtual core can take milliseconds to wake, which would count as relay time.
  const Time end = steady_time() + length / protocol::frame_time * protocol::frame_time;
  for (Time frame = steady_time(); frame < end && steady_time() < end + 50ms;
       frame += protocol::frame_time) {
    for (auto turn = crowd.turns.begin(); turn != crowd.turns.end();) {
      for (server::Datagrams& socket : crowd.sockets) socket.receive(receive);
      crowd.network.io.poll();
      // The loop is bounded, so that a crowd which has fallen behind still listens between its
      // turns.
      const Time due = std::min(steady_time() - frame, turn->first + 2ms);
      for (; turn != crowd.turns.end() && turn->first <= due; ++turn) crowd.run_frame(turn->second);
      for (server::Datagrams& socket : crowd.sockets) socket.send_queued();
    }
  }
  return std::move(crowd.tally);
}

void Crowd::Parts::run_frame(std::size_t index) {
  ScriptedConsole& player = players[index];
  if (player.started) take_pad(player);
  *outgoing.mutable_ticket() = player.line.welcome().ticket();
  wire::Sync& sync = *outgoing.mutable_sync();
  sync.Clear();
  player.ack_tracker.write(sync);
  sync.set_trip_ms(1);
  const std::string bytes = outgoing.SerializeAsString();
  player.line.send_datagram(bytes);
  tally.up.add(bytes.size() + seal_bytes);

  // The first frames are far apart, while the crowd gathers.
  if (++player.frames < stream_interval || (player.frames + index) % stream_interval == 0) {
    wire::ClientMessage message;
    *message.mutable_sync() = sync;
    player.line.send_message(message);
  }
}

void Crowd::Parts::take_pad(ScriptedConsole& player) {
  link::PadLog& own = player.pads(player.table.terms.seat);
  std::uint32_t known = own.count();
  for (std::size_t seat = 0; seat < room_size; ++seat)
    known = std::min(known, player.pads(seat).count());
  for (; player.confirmed < known; ++player.confirmed)
    player.ack_tracker.confirm(worlds.at(player.confirmed));
  if (own.count() == known + input_delay + link::max_rollback) return;
  own.push(script.pad(player.table.terms.seat, own.count() + 1));
  player.sent_at[own.count() % player.sent_at.size()] = steady_time();
  ++tally.frames_played;
}

void Crowd::Parts::receive(std::size_t index, std::string_view bytes) {
  if (!protocol::parse(bytes, incoming)) throw std::runtime_error("the server sent garbage");
  tally.down.add(bytes.size() + seal_bytes);
  ScriptedConsole& player = players[index];
  std::array<std::uint32_t, room_size> before{};
  for (std::size_t seat = 0; seat < room_size; ++seat) before[seat] = player.pads(seat).count();
  if (!player.ack_tracker.read(incoming.relay()))
    throw std::runtime_error("the server sent nonsense");
  player.started = player.started || !incoming.relay().seats().empty();

  const Time now = steady_time();
  for (std::size_t seat = 0; seat < room_size; ++seat) {
    const auto& sent_at = players[index - index % room_size + seat].sent_at;
    for (std::uint32_t frame = before[seat] + 1; frame <= player.pads(seat).count(); ++frame) {
      tally.relay_times.push_back(now - sent_at[frame % sent_at.size()]);
    }
  }
}

}  // namespace framelock::bench
