// Real ROMs on the emulated cable.

#include <algorithm>

#include "net/link/adapter.h"
#include "net/link/lobby.h"
#include "sim/log/save_log.h"
#include "sim/tick.h"
#include "tests/client-gba/player.h"
#include "tests/client-gba/rollback_trial.h"
#include "tests/support/scene.h"
#include "third_party/catch2.h"
#include "tools/cartridge/crosscheck/rom_check.h"
#include "tools/cartridge/rom_replay.h"
#include "tools/formats/buttons.h"
#include "tools/gba/emulator/console_group.h"
#include "tools/gba/emulator/virtual_cable.h"

namespace framelock::emulator {
namespace {

using gba::Boot;
using gba::Screen;
using testing::game_of;
using testing::random_script;

Bytes rom_of(std::initializer_list<std::string_view> tunings, Boot boot = Boot::link) {
  std::vector<formats::OwnedPack> games;
  for (const std::string_view tuning : tunings) games.push_back(game_of(testing::sprint, tuning));
  return cartridge::game_rom(games, boot);
}

std::vector<ConsoleGroup::Seat> seats_with(const std::vector<Bytes>& roms) {
  std::vector<ConsoleGroup::Seat> seats;
  seats.reserve(roms.size());
  for (const Bytes& rom : roms) seats.push_back({RomImage(rom)});
  return seats;
}

struct Friends {
  explicit Friends(const std::vector<Bytes>& roms) : consoles(seats_with(roms)) {}

  void run(int frames) {
    while (frames-- > 0) consoles.run_frame();
  }

  void tap(std::size_t seat, std::string_view buttons) {
    consoles[seat].hold(formats::parse_buttons(buttons).bits);
    run(3);
    consoles[seat].hold({});
    run(3);
  }

  void wait_for(Screen screen) {
    for (std::size_t seat = 0, frames = 0; seat < consoles.size(); ++seat) {
      for (; probe(seat).screen != screen && frames < 600; ++frames) run(1);
      CAPTURE(seat);
      REQUIRE(probe(seat).screen == screen);
    }
  }

  void start() {
    wait_for(Screen::lobby);
    run(10);
    REQUIRE(probe(0).players_ready == consoles.size());
    tap(0, "START");
    wait_for(Screen::playing);
  }

  const gba::Probe& probe(std::size_t seat) { return cartridge::probe_of(consoles[seat]); }

  ConsoleGroup consoles;
};

TEST_CASE("the parent picks the pack, all race to the goal, and each console records it") {
  Friends friends(std::vector(3, rom_of({"friction", "momentum"})));
  friends.wait_for(Screen::lobby);
  friends.run(10);
  friends.tap(1, "START");
  CHECK(friends.probe(0).screen == Screen::lobby);
  friends.tap(0, "DOWN");
  friends.tap(0, "RIGHT");
  friends.start();
  for (std::size_t seat = 0; seat < 3; ++seat)
    friends.consoles[seat].hold(formats::parse_buttons("RIGHT").bits);
  friends.wait_for(Screen::won);
  friends.tap(2, "START");
  friends.wait_for(Screen::lobby);

  const formats::OwnedPack game = game_of(testing::sprint, "momentum");
  for (std::size_t seat = 0; seat < 3; ++seat) {
    const Bytes save = friends.consoles[seat].save_ram();
    sim::LogReader reader(save);
    CHECK(reader.header().tuning_digest == sim::tuning_digest(game.rules().tuning));
    sim::World world = sim::start_world(game.rules(), 3);
    for (sim::LogBlock block; reader.read(block);) {
      for (std::size_t i = 0; i < block.frames; ++i) sim::tick(world, game.rules(), block.pads[i]);
      CHECK(block.world_hash == sim::hash(world));
    }
    CHECK(std::ranges::count(world.players, sim::Status::won, &sim::Player::status) == 3);
  }
  friends.start();
}

TEST_CASE("four ROMs link from the menu in every order") {
  const std::vector roms(4, rom_of({"friction"}, Boot::menu));
  std::array<std::size_t, 4> order{0, 1, 2, 3};
  do {
    CAPTURE(order);
    Friends friends(roms);
    friends.wait_for(Screen::menu);
    for (const std::size_t seat : order) {
      for (const char* buttons : {"UP", "UP", "A"}) friends.tap(seat, buttons);
    }
    friends.run(20);
    REQUIRE(friends.probe(0).players_ready == 4);
    friends.tap(0, "START");
    friends.wait_for(Screen::countdown);
  } while (std::ranges::next_permutation(order).found);
}

TEST_CASE("ROMs whose packs differ do not start") {
  Friends friends({rom_of({"friction"}), rom_of({"friction gravity=0.1"})});
  friends.wait_for(Screen::lobby);
  friends.run(20);
  friends.tap(0, "START");
  friends.run(20);
  CHECK(friends.probe(0).games_started + friends.probe(1).games_started == 0);
}

TEST_CASE("an unplugged cable shows a message, and the ROMs link again once it is back") {
  const std::size_t seat = GENERATE(0, 1);
  Friends friends(std::vector(2, rom_of({"friction"})));
  friends.start();
  friends.consoles.cable().set_plugged(seat, false);
  friends.wait_for(Screen::link_lost);
  friends.consoles.cable().set_plugged(seat, true);
  friends.tap(0, "START");
  friends.tap(1, "START");
  friends.start();
}

TEST_CASE("SELECT and START leave a race, and everyone goes back to the lobby") {
  Friends friends(std::vector(2, rom_of({"friction"})));
  friends.start();
  friends.tap(1, "START");
  CHECK(friends.probe(1).screen == Screen::playing);
  friends.tap(1, "SELECT+START");
  friends.wait_for(Screen::lobby);
}

TEST_CASE("the notice of a late player ends above the screen's edge") {
  const std::vector games{game_of(testing::yard, "friction")};
  testing::Player player(cartridge::game_rom(games, Boot::link_scripted), {.draws = true});
  link::Table table{.terms = {.player_count = 2, .seat = 0},
                    .digest = link::game_digest(games[0].rules()),
                    .started = true};
  link::Adapter adapter(table);
  const VirtualCable cable(player.console, 0, 2, link::transfers_per_frame,
                           [&](link::Word sent) { return adapter.exchange(sent); });
  const auto picture_after = [&](std::uint32_t stalls) {
    for (int frame = 0; frame < 600 && player.probe().stalled_frames < stalls; ++frame) {
      adapter.speak();
      player.hold(1);
    }
    const auto picture = player.console.picture();
    return std::vector(picture.begin(), picture.end());
  };
  const auto before = picture_after(20);
  const auto after = picture_after(50);
  const auto last_change = std::mismatch(before.rbegin(), before.rend(), after.rbegin()).first;
  const auto rows_below = (last_change - before.rbegin()) / emulator::screen_width;
  CHECK(rows_below > 0);
  CHECK(rows_below < 16);
}

TEST_CASE("ROMs that go out of step say so") {
  Friends friends(std::vector(2, rom_of({"friction"})));
  friends.start();
  friends.run(20);
  const std::size_t deaths = offsetof(sim::World, players) + offsetof(sim::Player, deaths);
  friends.consoles[1].poke(friends.probe(1).world_address + deaths, 9);
  friends.wait_for(Screen::desync);
}

TEST_CASE("a check over the cable rolls back, and names the console that goes wrong") {
  cartridge::RomReplay script =
      testing::mashed(random_script(game_of(testing::yard, "friction"), 3, 200, 1));
  std::fill(script.pads.begin() + 50, script.pads.end(), sim::Pads{});
  crosscheck::RomCheck check(script);
  const gba::Probe& probe = check.probe(2);
  while (probe.pads_taken < 40) REQUIRE(check.step());
  CHECK(probe.rollback_depth > 0);
  while (probe.pads_taken < 100) REQUIRE(check.step());
  check.console(2).poke(
      probe.world_address + offsetof(sim::World, players) + offsetof(sim::Player, deaths), 9);
  CHECK_THAT(check.finish().value(),
             Catch::Contains("player 1: deaths is 0 on the host and 9 in the ROM of console 3"));
}

TEST_CASE("an 8-frame rollback of four players and the drawing fit in a frame") {
  const cartridge::RomReplay script =
      testing::mashed(random_script(game_of(testing::sprint, "modern"), 4, 400, 1));
  const testing::RollbackCost cost = testing::cost_of_rollback(script, 1);
  CHECK(cost.deepest_rollbacks > 300);
  CHECK(cost.worst_frame_cycles < gba::cycles_per_frame);
  CHECK(cost.dropped_frames == 0);
}

}  // namespace
}  // namespace framelock::emulator
