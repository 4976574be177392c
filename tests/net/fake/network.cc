#include "tests/net/fake/network.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace framelock::testing {

using namespace std::chrono_literals;

Machine::Machine(Network& network, const Weather& its_weather, const Reel& script,
                 client::Wish wish)
    : weather(its_weather),
      network_(network),
      script_(script),
      peer_{{static_cast<std::uint8_t>(network.owners_.size())}, 5000},
      client(*this, std::move(wish), network.now) {
  network_.after(Time(network_.dice.between(0, protocol::frame_time.count())),
                 [this] { run_frame(); });
}

void Machine::run_frame() {
  if (!is_running) return;
  if (!player && client.phase() == client::Phase::seated) {
    player.emplace(formats::OwnedPack::from_bytes(protocol::as_bytes(client.pack())), script_);
  }
  if (player && !is_frozen) player->run_frame_with(client);
  client.update(network_.now);
  for (const std::string& line : client.take_news()) news += line + '\n';
  const Time drift = protocol::frame_time * weather.drift_ppm / 1'000'000;
  if (!client.is_over()) network_.after(protocol::frame_time + drift, [this] { run_frame(); });
}

Time Machine::flight_time() {
  const Time jitter(network_.dice.between(-weather.jitter.count(), weather.jitter.count()));
  return std::max(weather.round_trip / 2 + jitter, Time{});
}

// A lost segment is sent again after a timeout, and holds up all that follow it.
void Machine::by_stream(Time& last_arrival, std::function<void()> arrive) {
  Time arrival = std::max(network_.now, partitioned_until_) + flight_time();
  while (network_.dice.chance(weather.loss_percent)) arrival += 200ms + weather.round_trip;
  last_arrival = std::max(last_arrival, arrival);
  network_.after(last_arrival - network_.now, std::move(arrive));
}

void Machine::by_datagram(const std::function<void()>& arrive) {
  if (weather.blocks_datagrams || network_.now < partitioned_until_) return;
  if (!network_.dice.chance(weather.loss_percent)) network_.after(flight_time(), arrive);
  if (network_.dice.chance(weather.duplicate_percent)) network_.after(flight_time(), arrive);
}

void Machine::partition(Time length) { partitioned_until_ = network_.now + length; }

void Machine::hang_up() {
  by_stream(last_up_,
            [this, id = std::exchange(connection_, 0)] { network_.server.on_disconnected(id); });
}

void Machine::reset_connection() {
  hang_up();
  client.on_disconnected("reset by the test", network_.now);
}

void Machine::connect() {
  if (connection_ != 0) hang_up();
  const server::ConnectionId id = connection_ = network_.owners_.size();
  network_.owners_.push_back(this);
  last_up_ = last_down_ = {};
  by_stream(last_down_, [this, id] {
    if (id != connection_) return;
    by_stream(last_up_, [this, id] { network_.server.on_connected(id, peer_, network_.now); });
    client.on_connected(network_.now);
  });
}

void Machine::send(std::string_view bytes) {
  by_stream(last_up_, [this, id = connection_, copy = std::string(bytes)] {
    const auto cut = static_cast<std::size_t>(network_.dice.between(0, std::ssize(copy)));
    network_.server.on_bytes(id, std::string_view(copy).substr(0, cut), network_.now);
    network_.server.on_bytes(id, std::string_view(copy).substr(cut), network_.now);
    network_.server.flush(network_.now);
  });
}

void Machine::send_datagram(std::string_view bytes) {
  by_datagram([this, copy = std::string(bytes)] {
    network_.server.on_datagram(peer_, copy, network_.now);
    network_.server.flush(network_.now);
  });
}

Network::Network(std::uint32_t seed) : dice(seed) { tick(); }

void Network::tick() {
  server.tick(now);
  after(server::tick_interval, [this] { tick(); });
}

void Network::seat(const formats::OwnedPack& game, const std::vector<Weather>& weathers,
                   const Reel& script, std::optional<std::uint32_t> input_delay) {
  client::Wish wish = client::Host{pack_of(game), weathers.size(), input_delay};
  for (const Weather& weather : weathers) {
    const client::Client& client = machines.emplace_back(*this, weather, script, wish).client;
    if (!run_until([&] { return client.phase() == client::Phase::seated; }, 20s)) {
      throw std::runtime_error("no seat: " + client.failure());
    }
    wish = client::Join{client.code()};
  }
}

void Network::after(Time delay, std::function<void()> event) {
  events_.emplace(now + delay, std::move(event));
}

void Network::run_for(Time length) {
  run_until([] { return false; }, length);
}

bool Network::run_until(const std::function<bool()>& is_done, Time most) {
  for (const Time end = now + most; now < end && !is_done();) {
    const auto event = events_.extract(events_.begin());
    now = event.key();
    event.mapped()();
  }
  return is_done();
}

bool Network::finish_at(std::uint32_t last_frame, Time most) {
  for (Machine& machine : machines) machine.client.end_at(last_frame);
  const auto is_over = [](const Machine& machine) {
    return machine.client.is_over() || !machine.is_running;
  };
  return run_until([&] { return std::ranges::all_of(machines, is_over); }, most);
}

std::size_t Network::send(server::ConnectionId id, std::string_view bytes) {
  Machine& machine = *owners_[id];
  if (machine.connection_ != id) return 0;
  machine.by_stream(machine.last_down_, [this, &machine, id, copy = std::string(bytes)] {
    if (machine.is_running && machine.connection_ == id) machine.client.on_bytes(copy, now);
  });
  return 0;
}

void Network::close(server::ConnectionId id) {
  Machine& machine = *owners_[id];
  if (machine.connection_ != id) return;
  machine.by_stream(machine.last_down_, [this, &machine, id] {
    if (machine.connection_ == id) machine.client.on_disconnected("it hung up", now);
  });
}

void Network::send_datagram(const server::Peer& to, std::string_view bytes) {
  Machine& machine =
      *std::ranges::find(machines, to.ip, [](const Machine& each) { return each.peer_.ip; });
  machine.by_datagram([this, &machine, copy = std::string(bytes)] {
    if (machine.is_running) machine.client.on_datagram(copy, now);
  });
}

}  // namespace framelock::testing
