#include "tests/net/fake/network.h"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace framelock::testing {

Network::Network(std::uint32_t seed) : random(seed) { tick(); }

void Network::tick() {
  server.tick(now);
  after(server::tick_interval, [this] { tick(); });
}

void Network::flush() {
  if (!server.flush(now) || std::exchange(is_flush_due_, true)) return;
  after(server::batch_interval, [this] {
    is_flush_due_ = false;
    flush();
  });
}

void Network::seat(client::Host host, const std::vector<Conditions>& weathers,
                   const PadScript& script) {
  host.player_count = weathers.size();
  std::optional<client::OwnRom> rom = host.rom;
  client::RoomRequest request = std::move(host);
  for (const Conditions& conditions : weathers) {
    const client::Client& client = machines.emplace_back(*this, conditions, script, request).client;
    if (!run_until([&] { return client.phase() == client::Phase::seated; },
                   std::chrono::seconds(20))) {
      throw std::runtime_error("no seat: " + client.failure());
    }
    if (rom) rom->save = fmt::format("the save of player {}", machines.size() + 1);
    request = client::Join{client.code(), rom};
  }
}

void Network::seat(const formats::OwnedPack& game, const std::vector<Conditions>& weathers,
                   const PadScript& script, std::optional<std::uint32_t> input_delay) {
  seat({.pack = pack_of(game), .input_delay = input_delay}, weathers, script);
}

Machine& Network::restart(const Machine& killed) {
  const client::Join request{machines[0].client.code(), rom_of(killed.request)};
  return machines.emplace_back(*this, killed.conditions, killed.script, request, killed.peer().ip);
}

WatchingMachine& Network::watch(const Conditions& conditions) {
  client::WatchRequest request{machines[0].client.code()};
  if (const auto& rom = rom_of(machines[0].request)) request.rom = rom->identity;
  return watchers.emplace_back(*this, conditions, request);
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

bool Network::finish_at(std::uint32_t last_frame, Time most, std::uint32_t games) {
  schedule = {last_frame, games};
  const auto is_over = [](Endpoint* each) {
    return !each->is_running || each->base_client().is_over();
  };
  if (!run_until([&] { return std::all_of(endpoints_.begin() + 1, endpoints_.end(), is_over); },
                 most)) {
    return false;
  }
  run_for(2 * protocol::frame_time);  // for each to take in its last news
  return true;
}

const std::string& Network::recording(std::uint32_t game) const {
  const std::string& code = machines[0].client.code();
  return matches.at(game == 0 ? code : fmt::format("{}-{}", code, game + 1));
}

std::size_t Network::send(server::ConnectionId id, std::string_view bytes) {
  Endpoint& end = *owners_[id];
  if (end.connection_ != id) return 0;
  end.by_stream(end.last_down_, [this, &end, id, copy = std::string(bytes)] {
    if (end.is_running && end.connection_ == id) end.base_client().on_bytes(copy, now);
  });
  return 0;
}

void Network::close(server::ConnectionId id) {
  Endpoint& end = *owners_[id];
  if (end.connection_ != id) return;
  end.by_stream(end.last_down_, [this, &end, id] {
    if (end.connection_ == id) end.base_client().on_disconnected("it hung up", now);
  });
}

void Network::send_datagram(const server::Peer& to, std::string_view bytes) {
  if (bytes.size() > protocol::max_message_bytes) throw std::length_error("a datagram is too long");
  Endpoint& end = *endpoints_[to.port];
  end.by_datagram([this, &end, copy = std::string(bytes)] {
    if (end.is_running) end.base_client().on_datagram(copy, now);
  });
}

}  // namespace framelock::testing
