#include "tests/net/fake/machine.h"

#include <algorithm>
#include <utility>

#include "sim/tick.h"
#include "tests/net/fake/network.h"

namespace framelock::testing {

using namespace std::chrono_literals;

Endpoint::Endpoint(Network& network, const Conditions& its_conditions,
                   std::optional<server::Peer::Ip> ip)
    : conditions(its_conditions), network_(network) {
  const auto number = static_cast<std::uint8_t>(network.endpoints_.size());
  peer_ = {ip.value_or(server::Peer::Ip{number}),
           static_cast<std::uint16_t>(network.endpoints_.size())};
  network_.endpoints_.push_back(this);
  network_.after(Time(network_.random.between(0, protocol::frame_time.count())),
                 [this] { keep_running(); });
}

void Endpoint::keep_running() {
  if (!is_running) return;
  run_frame();
  for (const std::string& line : base_client().take_messages()) news += line + '\n';
  const Time period =
      protocol::frame_time + protocol::frame_time * conditions.drift_ppm / 1'000'000;
  const Time wait = std::max(period - behind_, busy_for_);
  behind_ = std::min(behind_ + wait - period, 4 * period);
  if (!base_client().is_over()) network_.after(wait, [this] { keep_running(); });
}

Time Endpoint::flight_time() {
  const Time jitter(network_.random.between(-conditions.jitter.count(), conditions.jitter.count()));
  return std::max(conditions.round_trip / 2 + jitter, Time{});
}

// A lost segment is sent again after a timeout, and holds up all that follow it.
void Endpoint::by_stream(Time& last_arrival, std::function<void()> arrive) {
  Time arrival = std::max(network_.now, partitioned_until_) + flight_time();
  while (network_.random.chance(conditions.loss_percent)) arrival += 200ms + conditions.round_trip;
  last_arrival = std::max(last_arrival, arrival);
  network_.after(last_arrival - network_.now, std::move(arrive));
}

void Endpoint::by_datagram(const std::function<void()>& arrive) {
  if (conditions.blocks_datagrams || network_.now < partitioned_until_) return;
  if (!network_.random.chance(conditions.loss_percent)) network_.after(flight_time(), arrive);
  if (network_.random.chance(conditions.duplicate_percent)) network_.after(flight_time(), arrive);
}

void Endpoint::partition(Time length) { partitioned_until_ = network_.now + length; }

void Endpoint::hang_up() {
  by_stream(last_up_,
            [this, id = std::exchange(connection_, 0)] { network_.server.on_disconnected(id); });
}

void Endpoint::reset_connection() {
  hang_up();
  base_client().on_disconnected("reset by the test", network_.now);
}

void Endpoint::kill() {
  is_running = false;
  hang_up();
}

void Endpoint::connect() {
  if (connection_ != 0) hang_up();
  const server::ConnectionId id = connection_ = network_.owners_.size();
  network_.owners_.push_back(this);
  last_up_ = last_down_ = {};
  by_stream(last_down_, [this, id] {
    if (id != connection_) return;
    by_stream(last_up_, [this, id] { network_.server.on_connected(id, peer_, network_.now); });
    base_client().on_connected(network_.now);
  });
}

void Endpoint::send(std::string_view bytes) {
  by_stream(last_up_, [this, id = connection_, copy = std::string(bytes)] {
    const auto cut = static_cast<std::size_t>(network_.random.between(0, std::ssize(copy)));
    network_.server.on_bytes(id, std::string_view(copy).substr(0, cut), network_.now);
    network_.server.on_bytes(id, std::string_view(copy).substr(cut), network_.now);
    network_.flush();
  });
}

void Endpoint::send_datagram(std::string_view bytes) {
  by_datagram([this, copy = std::string(bytes)] {
    network_.server.on_datagram(peer_, copy, network_.now);
    network_.flush();
  });
}

Machine::Machine(Network& network, const Conditions& its_conditions, const PadScript& its_script,
                 client::RoomRequest its_request, std::optional<server::Peer::Ip> ip)
    : Endpoint(network, its_conditions, ip),
      script(its_script),
      request(std::move(its_request)),
      client(*this, request, network.now) {}

void Machine::run_frame() {
  if (games.empty() && client.phase() != client::Phase::seated) return client.update(network_.now);
  const auto [entry, is_new] = games.try_emplace(client.game());
  Memory& memory = entry->second;
  if (is_new) {
    player.reset();
    netplay.reset();
  }
  if (client.game() + 1 >= network_.schedule.games) {
    client.end_at(network_.schedule.frames);
  } else if (memory.confirmed.size() >= network_.schedule.frames && !client.is_catching_up()) {
    player ? player->console.return_to_lobby() : client.finish_game();
  }

  const bool plays_rom = rom_of(request).has_value();
  constexpr int catch_up_speed = 8;
  for (int frames = client.is_catching_up() ? catch_up_speed : 1; frames > 0 && !is_frozen;) {
    plays_rom ? run_rom(memory) : run_pack(memory);
    frames = client.is_catching_up() ? frames - 1 : 0;
  }
  client.update(network_.now);
  memory.checked = client.checked();
}

void Machine::run_pack(Memory& memory) {
  if (!player) {
    player.emplace(formats::OwnedPack::from_bytes(protocol::as_bytes(client.pack())),
                   script.of_game(client.game()));
  }
  player->run_frame_with(client);
  while (memory.confirmed.size() < player->confirmed.size()) {
    memory.confirmed.push_back({sim::hash(player->confirmed[memory.confirmed.size()])});
  }
}

void Machine::run_rom(Memory& memory) {
  if (!client.table().started || client.is_finishing()) return;
  if (!netplay) {
    consoles.emplace(client.saves()).cost = frame_cost;
    netplay.emplace(client, *consoles);
  }
  netplay->take(
      script.of_game(client.game()).pad(client.table().terms.seat, netplay->pads_taken() + 1));
  netplay->play([&](std::uint32_t frame) { memory.confirmed.push_back(netplay->hashes(frame)); });
}

WatchingMachine::WatchingMachine(Network& network, const Conditions& its_conditions,
                                 client::WatchRequest request)
    : Endpoint(network, its_conditions, {}), watcher(*this, std::move(request), network.now) {}

void WatchingMachine::run_frame() {
  watcher.update(network_.now);
  for (; watcher.game() != nullptr && watcher.game()->ended; watcher.pop_game()) {
    games.push_back(*watcher.game());
  }
}

}  // namespace framelock::testing
