#include "tests/net/fake/network.h"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace framelock::testing {

Network::Network(std::uint32_t seed, const server::Limits& limits)
    : random(seed), server(*this, limits, "https://example.test/") {
  tick();
}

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

void Network::seat(client::Host host, const std::vector<Conditions>& players,
                   const PadScript& script) {
  host.player_count = players.size();
  for (const Conditions& conditions : players) {
    seat_one(machines.empty() ? client::RoomRequest(host) : next_guest(), conditions, script);
  }
}

Machine& Network::seat_one(const client::RoomRequest& request, const Conditions& conditions,
                           const PadScript& script, std::optional<server::Peer::Ip> ip) {
  Machine& machine = machines.emplace_back(*this, conditions, script, request, ip);
  const auto is_seated = [&] { return machine.client.phase() == client::Phase::seated; };
  if (!run_until(is_seated, std::chrono::seconds(20))) {
    throw std::runtime_error("no seat: " + machine.client.failure());
  }
  return machine;
}

client::Join Network::next_guest() const {
  client::Join request{machines[0].client.code(), rom_of(machines[0].request)};
  if (request.rom) request.rom->save = fmt::format("the save of player {}", machines.size() + 1);
  return request;
}

void Network::seat(const formats::OwnedPack& game, const std::vector<Conditions>& players,
                   const PadScript& script, std::optional<std::uint32_t> input_delay) {
  seat({.pack = pack_of(game), .input_delay = input_delay}, players, script);
}

Machine& Network::restart(const Machine& killed) {
  client::Join request{machines[0].client.code(), rom_of(killed.request)};
  std::visit(
      [&](const auto& before) {
        request.player = before.player;
        if (!killed.is_browser()) return;
        request.ticket = killed.client.ticket();
        request.shared_rom = before.shared_rom;
      },
      killed.request);
  return machines.emplace_back(*this, killed.conditions, killed.script, request, killed.peer().ip);
}

WatchingMachine& Network::watch(const Conditions& conditions) {
  client::WatchRequest request{machines[0].client.code()};
  if (const auto& rom = rom_of(machines[0].request)) request.rom = rom->identity;
  return watchers.emplace_back(*this, conditions, request);
}

LookingMachine& Network::look_up(const Conditions& conditions) {
  return lookups.emplace_back(*this, conditions, machines[0].client.code());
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
  if (id >= first_stray_id) return 0;
  TcpFlow& flow = *connections_[id];
  flow.write(bytes);
  // The system takes so many unsent bytes off the server's hands.
  return flow.unsent_bytes() - std::min(flow.unsent_bytes(), server::max_backlog_bytes);
}

void Network::close(server::ConnectionId id) {
  if (id < first_stray_id) connections_[id]->close();
}

void Network::send_datagram(const server::Peer& to, std::string_view bytes) {
  if (bytes.size() > protocol::max_message_bytes) throw std::length_error("a datagram is too long");
  Endpoint& end = *endpoints_[to.port];
  if (to.ip != end.peer().ip) return;
  end.by_datagram(Direction::down, bytes.size(), [this, &end, copy = std::string(bytes)] {
    if (end.is_running && now >= end.frozen_until_) end.base_client().on_datagram(copy, now);
  });
}

}  // namespace framelock::testing
