// The busiest frame of a four-player linked game, by the console's own timers.

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "net/link/packets.h"
#include "tests/client-gba/player.h"
#include "tests/client-gba/rollback_trial.h"
#include "tests/sim/platformer/crowd.h"
#include "tests/support/scene.h"
#include "tools/cartridge/crosscheck/rom_check.h"
#include "tools/cartridge/rom_replay.h"
#include "tools/cartridge/selection.h"

namespace framelock::bench {
namespace {

using cartridge::RomReplay;

struct Cost {
  testing::RollbackCost linked;
  std::uint32_t unlinked_cycles = 0;

  void add(const cartridge::RomReplay& script) {
    for (const std::uint32_t burst : {1U, std::uint32_t{link::Inputs::max_pads}}) {
      const auto cost = testing::cost_of_rollback(testing::mashed(script), burst);
      linked.worst_frame_cycles = std::max(linked.worst_frame_cycles, cost.worst_frame_cycles);
      linked.dropped_frames += cost.dropped_frames;
      linked.deepest_rollbacks += cost.deepest_rollbacks;
    }
    crosscheck::RomCheck alone(script, crosscheck::RomCheck::Route::cartridge);
    alone.finish();
    unlinked_cycles = std::max(unlinked_cycles, alone.probe().worst_frame_cycles);
  }
};

bool report(const std::filesystem::path& race) {
  std::map<std::string, Cost> costs;
  std::uint32_t seed = 0;
  const cartridge::GameList game_list = cartridge::Selection{}.load();
  for (const formats::OwnedPack& game : game_list.games) {
    costs[std::string(game.tuning_name())].add(
        testing::random_script(game, sim::max_players, 1'500, ++seed));
  }
  cartridge::RomReplay to_the_results = cartridge::RomReplay::of(machines::Loader().load(race));
  to_the_results.pads.resize(to_the_results.pads.size() + 300);
  costs["a race"].add(to_the_results);
  costs["16 actors"].add(testing::random_script(testing::game_of(testing::crowd, "platformer"),
                                                sim::max_players, 1'500, 1));

  fmt::print(
      "Worst frame of four players, with the cable, an 8-frame rollback, drawing and recording\n"
      "(limit {} cycles). The baseline plays the same game with no link.\n",
      gba::cycles_per_frame);
  bool fits = true;
  for (const auto& [name, cost] : costs) {
    fmt::print("  {:9} {:6} cycles ({:.0f}%), {} dropped in {} such rollbacks; baseline {}\n", name,
               cost.linked.worst_frame_cycles,
               100.0 * cost.linked.worst_frame_cycles / gba::cycles_per_frame,
               cost.linked.dropped_frames, cost.linked.deepest_rollbacks, cost.unlinked_cycles);
    fits = fits && cost.linked.dropped_frames == 0;
  }
  return fits;
}

}  // namespace
}  // namespace framelock::bench

int main(int, char** argv) try {
  return framelock::bench::report(argv[1]) ? 0 : 1;
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 2;
}
