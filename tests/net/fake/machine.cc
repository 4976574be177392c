#include "tests/net/fake/machine.h"

#include <utility>

#include "sim/tick.h"
#include "tests/net/fake/network.h"

namespace framelock::testing {
namespace {

client::RoomRequest sent_from(client::RoomRequest request, const Endpoint& sender) {
  std::visit([&](auto& each) { each.player.is_browser = sender.is_browser(); }, request);
  return request;
}

}  // namespace

Machine::Machine(Network& network, const Conditions& its_conditions, const PadScript& its_script,
                 client::RoomRequest its_request, std::optional<server::Peer::Ip> ip)
    : Endpoint(network, its_conditions, ip),
      script(its_script),
      request(sent_from(std::move(its_request), *this)),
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
    : Endpoint(network, its_conditions, {}),
      watcher(*this, {std::move(request.code), std::move(request.rom), is_browser()}, network.now) {
}

void WatchingMachine::run_frame() {
  watcher.update(network_.now);
  for (; watcher.game() != nullptr && watcher.game()->ended; watcher.pop_game()) {
    games.push_back(*watcher.game());
  }
}

LookingMachine::LookingMachine(Network& network, const Conditions& its_conditions, std::string code)
    : Endpoint(network, its_conditions, {}), lookup(*this, std::move(code), network.now) {}

void LookingMachine::run_frame() { lookup.update(network_.now); }

}  // namespace framelock::testing
