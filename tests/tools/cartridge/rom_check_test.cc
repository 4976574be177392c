#include "tools/cartridge/crosscheck/rom_check.h"

#include "tests/client-gba/player.h"
#include "tests/support/scene.h"
#include "third_party/catch2.h"
#include "tools/cartridge/rom_replay.h"
#include "tools/cartridge/selection.h"
#include "tools/formats/buttons.h"
#include "tools/verify/suite.h"

namespace framelock::emulator {
namespace {

using testing::game_of;
using testing::random_script;

constexpr std::string_view gauntlet =
    "#...........##......^^.....#\n"
    "#..........................#\n"
    "......--..........###.......\n"
    "............................\n"
    ".1.2.3.4.....====......--..G\n"
    "########..#########^^#######\n";

std::string failure_of(const cartridge::RomReplay& script) {
  return crosscheck::RomCheck(script).finish().value_or("none");
}

TEST_CASE("random play of every built-in level and tuning is the same in the ROM, and never late",
          "[long]") {
  std::uint32_t seed = 0;
  const cartridge::GameList game_list = cartridge::Selection{}.load();
  for (const formats::OwnedPack& game : game_list.games) {
    for (const int players : {1, 2 + static_cast<int>(seed % 6) / 2}) {
      const cartridge::RomReplay script = random_script(game, players, 600, ++seed);
      CAPTURE(game.level_name(), game.tuning_name(), players, seed);
      crosscheck::RomCheck check(script);
      CHECK(check.finish().value_or("none") == "none");
      CHECK(check.probe().dropped_frames == 0);
    }
  }
  CHECK(seed >= 48);
}

TEST_CASE("no shipped replay drops a frame") {
  const verify::Suite suite = verify::find_suite(std::vector<std::filesystem::path>{"replays"});
  for (const std::filesystem::path& path : suite.replays) {
    CAPTURE(path);
    const cartridge::RomReplay script = cartridge::RomReplay::of(machines::Loader().load(path));
    crosscheck::RomCheck check(script);
    CHECK_FALSE(check.finish());
    CHECK(check.probe().dropped_frames == 0);
  }
}

TEST_CASE("the extremes of every tuning key are the same in the ROM") {
  for (const sim::Model& model : sim::models()) {
    const formats::OwnedPack plain = game_of(gauntlet, model.name);
    const auto check = [&](const sim::Tuning& tuning, int players) {
      sim::Rules rules = plain.rules();
      rules.tuning = tuning;
      CAPTURE(model.name, tuning.values);
      CHECK(failure_of(random_script(formats::OwnedPack(sim::Pack{rules}), players, 200, 3)) ==
            "none");
    };
    for (const auto limit : {&sim::Key::min, &sim::Key::max}) {
      sim::Tuning all = plain.rules().tuning;
      for (std::size_t key = 0; key < model.keys.size(); ++key) {
        sim::Tuning one = plain.rules().tuning;
        all.values[key] = one.values[key] = model.keys[key].*limit;
        check(one, 1);
      }
      check(all, 4);
    }
  }
}

TEST_CASE("START, SELECT and opposite directions reach the core, before a win and after it") {
  cartridge::RomReplay script{game_of(testing::sprint, "momentum")};
  for (const char* buttons : {"START", "-", "START+SELECT+A+B", "LEFT+RIGHT", "RIGHT+UP+DOWN",
                              "RIGHT", "RIGHT", "START", "A", "-"}) {
    script.pads.insert(script.pads.end(), 40, {formats::parse_buttons(buttons)});
  }
  crosscheck::RomCheck check(script);
  CHECK_FALSE(check.finish());
  const gba::Probe& probe = check.probe();
  CHECK(probe.worlds[400 % probe.worlds.size()].player(0).status == sim::Status::won);
}

TEST_CASE("the largest level and a replay of no frames both pass") {
  std::string level = ".\n.\n.1\n";
  for (int row = 3; row < 1000; ++row) level += std::string(1000, '#') + '\n';
  const formats::OwnedPack game = game_of(level, "friction");
  REQUIRE(game.rules().level.width * game.rules().level.height == 1'000'000);
  const cartridge::RomReplay script = random_script(game, 1, 60, 1);
  crosscheck::RomCheck check(script);
  int frames = 0;
  while (check.step()) ++frames;
  CHECK_FALSE(check.finish());
  CHECK(frames - 60 < 210);  // of loading, which the manual gives as about three seconds
  CHECK(failure_of({game_of(testing::yard, "runner"), 1}) == "none");
  CHECK(failure_of({game_of(testing::yard, "runner"), 2}) == "none");
}

TEST_CASE("a disturbed ROM fails, and the failure names the frame and the field") {
  const cartridge::RomReplay standing{game_of(testing::yard, "friction"), 1, {100, sim::Pads{}}};
  crosscheck::RomCheck check(standing);
  const gba::Probe& probe = check.probe();
  while (probe.pads_taken < 40) REQUIRE(check.step());
  const std::uint32_t players = probe.world_address + offsetof(sim::World, players);
  SECTION("by the least that a position can move") {
    check.console().poke(players + offsetof(sim::Player, x), 1);
    CHECK(check.finish() ==
          "frame 41 of 100, player 1: x is 12 on the host and 12.0039 in the ROM");
  }
  SECTION("in an empty seat, with a value that has no name") {
    check.console().poke(players + 3 * sizeof(sim::Player) + offsetof(sim::Player, facing), 200);
    CHECK(check.finish() ==
          "frame 41 of 100, player 4: facing is right on the host and 200 in the ROM");
  }
}

}  // namespace
}  // namespace framelock::emulator
