// The ROM as a player meets it.

#include <algorithm>
#include <numeric>

#include "tests/client-gba/player.h"
#include "tests/support/scene.h"
#include "third_party/catch2.h"
#include "tools/cartridge/replay_rom.h"
#include "tools/cartridge/selection.h"

namespace framelock::gba {
namespace {

using emulator::Bytes;
using testing::game_of;
using testing::Player;

Bytes rom_of(std::string_view level, Boot boot = Boot::play) {
  return cartridge::game_rom(std::vector{game_of(level, "momentum")}, boot);
}

TEST_CASE("the header has the checksum and the fixed byte that the BIOS wants") {
  const Bytes rom = rom_of(testing::yard);
  CHECK(rom[0xB2] == 0x96);
  CHECK((std::accumulate(&rom[0xA0], &rom[0xBE], 0x19) & 0xFF) == 0);
  CHECK(rom.size() > 256 * std::size_t{1024});
}

TEST_CASE("the menu picks a level and a tuning, and a change of level keeps the tuning") {
  const cartridge::GameList game_list = cartridge::Selection{{"meadow", "tower", "needle"}}.load();
  Player player(cartridge::game_rom(game_list.games, Boot::menu));
  player.wait_for(Screen::menu).tap("DOWN").tap("DOWN").tap("LEFT").tap("UP").tap("LEFT");
  player.tap("A").wait_for(Screen::playing);
  CHECK(game_list.games[player.probe().pack_index].level_name() == "needle");
  CHECK(game_list.games[player.probe().pack_index].tuning_name() == "platformer");
}

TEST_CASE("the press that leaves the menu does not reach the game") {
  Player player(rom_of(testing::yard, Boot::menu));
  player.wait_for(Screen::menu).hold(30, GENERATE("A", "START")).hold(20);
  CHECK(player.probe().screen == Screen::playing);
  for (const sim::World& world : player.worlds) CHECK(world.players[0].buttons == sim::Pad{});
}

// The manual gives this number, for the --skip of an emulator's movie.
TEST_CASE("the game's first frame is the second after the last on which A was held in the menu") {
  const cartridge::GameList game_list =
      cartridge::Selection{{GENERATE("meadow", "caverns")}}.load();
  Player player(cartridge::game_rom(game_list.games, Boot::menu));
  player.wait_for(Screen::menu).hold(GENERATE(1, 8), "A").hold(1).hold(1, "B").hold(3);
  CHECK(player.worlds.at(1).players[0].buttons.held(sim::Button::b));
}

TEST_CASE("the game ticks once for each frame, and not at all while paused") {
  Player player(rom_of(testing::yard));
  const auto start = player.wait_for(Screen::playing).world().frame;
  CHECK(player.hold(100, "RIGHT").world().frame == start + 100);
  CHECK(player.tap("START").hold(100, "LEFT").world().frame == start + 100);
  CHECK(player.probe().screen == Screen::paused);
  CHECK(player.tap("START").hold(10).world().frame > start + 100);
  CHECK(player.probe().games_started == 1);
  CHECK(player.probe().dropped_frames == 0);
}

TEST_CASE("a frame that runs late is counted") {
  // DMA 3 copies half of the slow RAM onto itself, which stops the CPU for 1.4 frames.
  constexpr std::array<std::uint8_t, 12> long_copy{0, 0, 0, 2, 0, 0, 0, 2, 0, 0x80, 0, 0x84};
  Player player(rom_of(testing::yard), {.sync = {emulator::SyncRule::Kind::keys}});
  player.wait_for(Screen::playing).console.on_sync([&] {
    if (player.probe().pads_taken != 20) return true;
    for (std::uint32_t address = 0x040000D4; const std::uint8_t byte : long_copy) {
      player.console.poke(address++, byte);
    }
    return true;
  });
  CHECK(player.hold(40).probe().dropped_frames == 1);
}

TEST_CASE("the pause menu restarts the level, or leaves it") {
  Player player(rom_of(testing::yard));
  player.wait_for(Screen::playing).hold(50, "RIGHT").tap("START").tap("DOWN").tap("A").hold(5);
  CHECK(player.probe().games_started == 2);
  CHECK(player.world().players[0].x == 12 * 3600);
  CHECK(player.tap("START").tap("UP").tap("A").hold(10).probe().screen == Screen::menu);
}

TEST_CASE("a win leads to the next level") {
  const formats::OwnedPack first = game_of(testing::sprint, "momentum");
  const std::vector games{first,
                          formats::OwnedPack(sim::Pack{first.rules(), "second", "momentum"})};
  Player player(cartridge::game_rom(games, Boot::play));
  player.wait_for(Screen::won, "RIGHT").hold(60).tap("A").wait_for(Screen::playing);
  CHECK(player.probe().pack_index == 1);
}

TEST_CASE("the last recording can be watched after the power was off") {
  Player first(rom_of(testing::sprint));
  first.wait_for(Screen::playing).hold(20, "RIGHT+A").wait_for(Screen::won, "RIGHT");
  const Bytes save = first.console.save_ram();

  Player second(rom_of(testing::sprint, Boot::menu), {.save_ram = save});
  second.wait_for(Screen::menu).tap("UP").tap("A").wait_for(Screen::hashes_match);
  CHECK(second.worlds == first.worlds);
  CHECK(second.console.save_ram() == save);

  Player other_level(rom_of(testing::yard, Boot::menu), {.save_ram = save});
  CHECK(other_level.wait_for(Screen::menu).tap("UP").tap("A").hold(9).probe().games_started == 0);
}

TEST_CASE("a replay's ROM shows whether its hashes match the host's") {
  const auto game = game_of(testing::yard, "friction");
  Player player(cartridge::replay_rom(testing::random_script(game, GENERATE(1, 4), 120, 1)));
  player.wait_for(Screen::watching).hold(60);
  SECTION("left alone") { CHECK(player.hold(70).probe().screen == Screen::hashes_match); }
  SECTION("disturbed") {
    player.console.poke(player.probe().world_address + offsetof(sim::World, players) +
                            offsetof(sim::Player, deaths),
                        9);
    CHECK(player.hold(70).probe().screen == Screen::hashes_differ);
  }
}

TEST_CASE("a ROM that is damaged or cut anywhere after the program shows an error") {
  const Bytes rom = rom_of(testing::yard);
  for (std::size_t at = contents_offset; at < rom.size(); at += 13) {
    CAPTURE(at - contents_offset);
    Bytes damaged = rom;
    damaged[at] ^= 0x10;
    CHECK(Player(damaged).hold(10).probe().screen == Screen::error);
  }
  CHECK(Player({rom.begin(), rom.end() - 8}).hold(10).probe().screen == Screen::error);

  Bytes replay = cartridge::replay_rom({game_of(testing::yard, "friction"), 1, {60, sim::Pads{}}});
  replay[replay.size() - 3] ^= 1;
  CHECK(Player(replay).hold(10).probe().screen == Screen::error);
}

TEST_CASE("a jump, a landing, a death and a win each make a sound, and standing makes none") {
  Player player(rom_of(".........\n.........\n^...1...G\n#########\n"));
  const auto is_heard = [&](int frames, std::string_view buttons) {
    int loudest = 0;
    for (int frame = 0; frame < frames; ++frame) {
      for (const int sample : player.hold(1, buttons).console.take_sound()) {
        loudest = std::max(loudest, std::abs(sample));
      }
    }
    return loudest > 500;
  };
  is_heard(60, "-");
  CHECK_FALSE(is_heard(30, "-"));
  SECTION("jump and land") {
    CHECK(is_heard(25, "A"));
    CHECK_FALSE(is_heard(10, "A"));
    REQUIRE_FALSE(player.world().players[0].on_ground);
    CHECK(is_heard(15, "A"));
  }
  SECTION("death") { CHECK(is_heard(30, "LEFT")); }
  SECTION("win") { CHECK(is_heard(30, "RIGHT")); }
}

}  // namespace
}  // namespace framelock::gba
