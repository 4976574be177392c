#pragma once

#include "tests/net/fake/trial.h"
#include "third_party/catch2.h"

namespace framelock::testing {

using namespace std::chrono_literals;
using Catch::Contains;
using client::Phase;

// A full room on the fake network.
struct FullRoom {
  FullRoom(std::size_t count, const Conditions& conditions,
           std::optional<std::uint32_t> input_delay = {}, const PadScript& its_script = {})
      : script(its_script) {
    network.seat(game, std::vector(count, conditions), script, input_delay);
  }

  FullRoom(const client::Host& host, std::size_t count, const Conditions& conditions) {
    network.seat(host, std::vector(count, conditions), script);
  }

  void play_to(std::uint32_t frame, std::size_t machine = 0) {
    REQUIRE(network.run_until([&] { return network[machine].client.checked() >= frame; }, 10min));
  }

  void finish_at(std::uint32_t frame, std::uint32_t games = 1) {
    REQUIRE(network.finish_at(frame, 60s, games));
    INFO(network.logged);
    CHECK_THAT(find_disagreement(network), Catch::Equals(""));
  }

  const link::Stats& stats(std::size_t seat) {
    Machine& machine = network[seat];
    return machine.netplay ? machine.netplay->stats() : machine.player->console.game()->stats();
  }

  formats::OwnedPack game = arena("friction");
  PadScript script;
  Network network;
};

inline client::Host pack_room() { return {.pack = pack_of(arena())}; }
inline client::Host rom_room() { return {.rom = {{fake_rom(), "the host's save", true}}}; }

}  // namespace framelock::testing
