#include "tests/client-gba/player.h"
#include "tests/client-gba/rollback_trial.h"
#include "tests/sim/platformer/crowd.h"
#include "tests/support/scene.h"
#include "tests/support/scratch.h"
#include "third_party/catch2.h"
#include "tools/base/file.h"
#include "tools/cartridge/crosscheck/rom_check.h"
#include "tools/cartridge/rom_replay.h"
#include "tools/verify/import/import.h"

namespace framelock::testing {
namespace {

using Route = crosscheck::RomCheck::Route;

TEST_CASE("the ROM plays the platformer model as the host does, alone and over the cable") {
  for (const auto& [players, route] :
       {std::pair(1, Route::keypads), {3, Route::keypads}, {4, Route::cartridge}}) {
    const cartridge::RomReplay script =
        random_script(game_of(crowd, "platformer"), players, 300, players);
    CHECK(crosscheck::RomCheck(script, route).finish().value_or("none") == "none");
  }
}

TEST_CASE("a check names the actor that goes wrong in the ROM") {
  const cartridge::RomReplay standing{game_of(crowd, "platformer"), 1, {100, sim::Pads{}}};
  crosscheck::RomCheck check(standing);
  const gba::Probe& probe = check.probe();
  while (probe.pads_taken < 5) REQUIRE(check.step());
  check.console().poke(probe.world_address + offsetof(sim::PlatformerWorld, world.actors) +
                           offsetof(platformer::Actor, phase),
                       platformer::Actor::dead);
  CHECK_THAT(check.finish().value(), Catch::Contains("enemy1_x is"));
}

TEST_CASE("four players, 16 actors, an 8-frame rollback and the drawing fit in a frame") {
  const RollbackCost cost =
      cost_of_rollback(mashed(random_script(game_of(crowd, "platformer"), 4, 400, 1)), 1);
  CHECK(cost.deepest_rollbacks > 300);
  CHECK(cost.worst_frame_cycles < gba::cycles_per_frame);
  CHECK(cost.dropped_frames == 0);
}

TEST_CASE("the menu changes from one core to the other, and the save imports") {
  const std::array games{game_of(yard, "modern"), game_of(yard, "platformer")};
  const emulator::Bytes rom = cartridge::game_rom(games, gba::Boot::menu);
  Player player(rom);
  const auto play_next_tuning = [&] {
    player.wait_for(gba::Screen::menu).tap("DOWN").tap("DOWN").tap("RIGHT").tap("A");
    player.wait_for(gba::Screen::playing).hold(20, "B").hold(40);
    player.tap("START").tap("UP").tap("A");
    return player.latest.player(0).x / 3600;
  };
  CHECK(play_next_tuning() > 12 + 36);
  CHECK(play_next_tuning() == 12);
  CHECK(play_next_tuning() > 12 + 36);

  const Scratch scratch;
  write_file(scratch / "game.gba", rom);
  write_file(scratch / "game.sav", player.console.save_ram());
  const importer::Imported imported =
      importer::import_file({.file = scratch / "game.sav", .rom = scratch / "game.gba"});
  CHECK(imported.draft.scenario.pack->model().name == "platformer");
  CHECK(count_frames(imported.draft.holds) == player.latest.frame());
  CHECK_FALSE(imported.desync_frame);
}

}  // namespace
}  // namespace framelock::testing
