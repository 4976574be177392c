// The ROM's cost by the console's own timers, and the emulator's speed beside the host's.

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <map>
#include <stdexcept>

#include "sim/engine/engine.h"
#include "tests/client-gba/player.h"
#include "tools/cartridge/crosscheck/rom_check.h"
#include "tools/cartridge/rom_replay.h"
#include "tools/cartridge/selection.h"
#include "tools/verify/suite.h"

namespace framelock::bench {
namespace {

using cartridge::RomReplay;
using Route = crosscheck::RomCheck::Route;

constexpr std::uint32_t tick_limit = 8'000;

struct Cost {
  std::uint32_t worst_tick = 0;
  std::uint32_t worst_frame = 0;
  std::uint32_t dropped = 0;
  std::size_t frames = 0;

  void add(const cartridge::RomReplay& script, Route route = Route::cartridge) {
    crosscheck::RomCheck check(script, route);
    if (const auto failure = check.finish()) throw std::runtime_error(*failure);
    const gba::Probe& probe = check.probe();
    worst_tick = std::max(worst_tick, probe.worst_tick_cycles);
    worst_frame = std::max(worst_frame, probe.worst_frame_cycles);
    dropped += probe.dropped_frames;
    frames += script.pads.size();
  }
};

double percent_of_frame(std::uint32_t cycles) { return 100.0 * cycles / gba::cycles_per_frame; }

// Four who start together and press alike all meet a wall or a floor on the same tick.
cartridge::RomReplay in_unison(cartridge::RomReplay script) {
  sim::Pack pack{script.game.rules()};
  pack.rules.starts.fill(pack.rules.starts[0]);
  script.game = formats::OwnedPack(pack);
  for (sim::Pads& pads : script.pads) pads.fill(pads[0]);
  return script;
}

bool report_ticks() {
  std::map<std::string, Cost> by_tuning;
  std::uint32_t seed = 0;
  const cartridge::GameList game_list = cartridge::Selection{}.load();
  for (const formats::OwnedPack& game : game_list.games) {
    const cartridge::RomReplay script =
        testing::random_script(game, sim::max_players, 3'000, ++seed);
    Cost& cost = by_tuning[std::string(game.tuning_name())];
    cost.add(script);
    cost.add(in_unison(script));
  }
  fmt::print("Worst four-player tick on the built-in levels (limit {} cycles):\n", tick_limit);
  bool within_limit = true;
  for (const auto& [tuning, cost] : by_tuning) {
    fmt::print("  {:9} {:5} cycles, {:.1f}% of a frame; with drawing and recording {:.1f}%\n",
               tuning, cost.worst_tick, percent_of_frame(cost.worst_tick),
               percent_of_frame(cost.worst_frame));
    // The platformer's tick has actors to move too, and rollback_cycles holds its limit.
    within_limit = within_limit && (cost.worst_tick <= tick_limit || tuning == "platformer");
  }
  return within_limit;
}

// The sweep's work grows with the tiles crossed in a frame.
bool report_extreme_ticks() {
  bool within_limit = true;
  fmt::print("The same on caverns, with every key at its maximum:\n");
  for (const sim::Model& model : sim::models()) {
    const auto game_list = cartridge::Selection{{"caverns"}, std::string(model.name)}.load();
    sim::Rules rules = game_list.games[0].rules();
    std::ranges::transform(model.keys, rules.tuning.values.begin(), &sim::Key::max);
    Cost cost;
    cost.add(in_unison(
        testing::random_script(formats::OwnedPack(sim::Pack{rules}), sim::max_players, 3'000, 1)));
    fmt::print("  {:9} {:5} cycles, {} frames dropped\n", model.name, cost.worst_tick,
               cost.dropped);
    within_limit = within_limit && cost.worst_tick <= tick_limit;
  }
  return within_limit;
}

double seconds_for(auto work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

void play_on_host(const cartridge::RomReplay& script) {
  const sim::Engine engine(script.game.rules());
  sim::AnyWorld world = engine.start(script.player_count);
  for (const sim::Pads& pads : script.pads) engine.tick(world, pads);
}

bool report_shipped_replays(std::span<const std::filesystem::path> folders) {
  constexpr int host_rounds = 200;
  std::vector<cartridge::RomReplay> scripts;
  for (const auto& path : verify::find_suite(folders).replays) {
    scripts.push_back(cartridge::RomReplay::of(machines::Loader().load(path)));
  }
  Cost cost;
  const double emulated = seconds_for([&] {
    for (const cartridge::RomReplay& script : scripts) cost.add(script, Route::keypads);
  });
  const double native = seconds_for([&] {
                          for (int round = 0; round < host_rounds; ++round) {
                            std::ranges::for_each(scripts, play_on_host);
                          }
                        }) /
                        host_rounds;
  const auto frames = static_cast<double>(cost.frames);
  fmt::print("{} shipped replays, {} frames: {} dropped (limit 0); the busiest took {:.1f}%\n",
             scripts.size(), cost.frames, cost.dropped, percent_of_frame(cost.worst_frame));
  fmt::print("The host plays {:.0f} frames/s and the emulator {:.0f}: {:.0f} times as fast\n",
             frames / native, frames / emulated, emulated / native);
  return cost.dropped == 0;
}

}  // namespace
}  // namespace framelock::bench

int main(int argc, char** argv) try {
  const std::vector<std::filesystem::path> folders(argv + 1, argv + argc);
  const bool ticks_pass = framelock::bench::report_ticks();
  const bool extremes_pass = framelock::bench::report_extreme_ticks();
  return framelock::bench::report_shipped_replays(folders) && ticks_pass && extremes_pass ? 0 : 1;
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 2;
}
