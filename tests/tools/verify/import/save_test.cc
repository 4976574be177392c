// Saves that the real ROM wrote.

#include "sim/log/save_log.h"
#include "tests/client-gba/player.h"
#include "tests/support/scene.h"
#include "tests/support/scratch.h"
#include "tests/tools/verify/import/replayed.h"
#include "third_party/catch2.h"
#include "tools/cartridge/replay_rom.h"
#include "tools/cartridge/selection.h"
#include "tools/formats/replay_writer.h"
#include "tools/maps/load_level.h"
#include "tools/verify/import/import.h"

namespace framelock::importer {
namespace {

using Catch::Contains;
using emulator::Bytes;
using gba::Screen;

struct Cartridge {
  Imported import_save(const Bytes& save) {
    request.file = scratch.write("game.sav", std::string(save.begin(), save.end()));
    return import_file(request);
  }

  sim::World replayed(const Imported& imported) const {
    CHECK_FALSE(imported.desync_frame);
    formats::save_replay(imported.draft, scratch / "game.replay", maps::load_level);
    return testing::world_after(scratch / "game.replay");
  }

  Bytes short_game() {
    player.wait_for(Screen::playing).hold(70, "RIGHT").hold(50, "A").tap("START");
    return player.console.save_ram();
  }

  testing::Scratch scratch;
  ImportRequest request{
      .level = scratch.write("yard.level", testing::yard),
      .tuning = scratch.write("heavy.toml", "model = 'friction'\ngravity = 0.1\n")};
  cartridge::GameList game_list = cartridge::Selection{{request.level}, request.tuning}.load();
  testing::Player player{cartridge::game_rom(game_list.games, gba::Boot::play)};
};

TEST_CASE_METHOD(Cartridge, "a save replays to the state that was seen, pauses and all") {
  short_game();
  player.hold(20, "LEFT").tap("A").hold(33, "LEFT+RIGHT+SELECT").hold(9, "LEFT").tap("START");
  Bytes save = player.console.save_ram();
  save.resize(GENERATE(32 * 1024, 128 * 1024 + 16));
  const Imported imported = import_save(save);
  CHECK(replayed(imported) == player.world());
  CHECK(imported.warnings.empty());
}

TEST_CASE_METHOD(Cartridge, "switching off on any frame loses under a second") {
  player.wait_for(Screen::playing).hold(60);
  testing::RandomPads random(1);
  for (int frame = 0; frame < 110; ++frame) {
    player.hold(
        sim::Pad{static_cast<std::uint16_t>(random.next()[0].bits & ~0x8)});  // all but START
    const sim::World saved = replayed(import_save(player.console.save_ram()));
    REQUIRE(player.world().frame - saved.frame < 60);
    REQUIRE(saved == player.worlds[saved.frame]);
  }
}

TEST_CASE_METHOD(Cartridge, "when save RAM is full the game goes on, and what fitted is kept") {
  player.wait_for(Screen::playing);
  while (player.probe().save_is_full == 0) {
    REQUIRE(player.world().frame < 20'000);
    player.hold(1, "A").hold(1, "RIGHT");
  }
  const Bytes save = player.console.save_ram();
  CHECK(player.hold(200, "LEFT").console.save_ram() == save);
  const Imported imported = import_save(save);
  CHECK_THAT(imported.warnings.at(0), Contains("filled up"));
  const sim::World saved = replayed(imported);
  CHECK(saved.frame > 14'000);
  CHECK(saved == player.worlds[saved.frame]);
  CHECK(player.world().frame >= saved.frame + 200);
}

TEST_CASE_METHOD(Cartridge, "the wrong level or tuning is refused by name") {
  const Bytes save = short_game();
  SECTION("another level") {
    request.level = scratch.write("sprint.level", testing::sprint);
    CHECK_THROWS_WITH(import_save(save),
                      Contains("wrong level") && Contains("yard") && Contains("sprint.level"));
  }
  SECTION("another tuning") {
    request.tuning = GENERATE("friction", "runner");
    CHECK_THROWS_WITH(import_save(save),
                      Contains("wrong tuning") && Contains("heavy") && Contains(request.tuning));
  }
  SECTION("no level") {
    request.level.clear();
    CHECK_THROWS_WITH(import_save(save), Contains("yard") && Contains("--level"));
  }
  SECTION("no tuning") {
    request.tuning.clear();
    CHECK_THROWS_WITH(import_save(save), Contains("heavy") && Contains("--tuning"));
  }
}

TEST_CASE_METHOD(Cartridge,
                 "after a retune, the ROM that was played supplies the level and tuning") {
  const Bytes save = short_game();
  const auto ship = [&](std::span<const formats::OwnedPack> games) {
    const Bytes rom = cartridge::game_rom(games, gba::Boot::menu);
    request.rom = scratch.write("shipped.gba", std::string(rom.begin(), rom.end()));
  };
  scratch.write("heavy.toml", "model = 'friction'\ngravity = 0.2\n");
  CHECK_THROWS_WITH(import_save(save), Contains("wrong tuning") && Contains("--rom"));

  const formats::OwnedPack retuned =
      cartridge::Selection{{request.level}, request.tuning}.load().games[0];
  ship(std::array{retuned, game_list.games[0]});
  CHECK_THROWS_WITH(import_save(save), Contains("Without --tuning"));
  request.tuning.clear();
  CHECK(replayed(import_save(save)) == player.world());
  CHECK_THAT(scratch.read("game.replay"), Contains("level yard.level\ntuning game.toml\n"));

  ship(std::array{retuned});
  CHECK_THROWS_WITH(import_save(save), Contains("wrong ROM") && Contains("heavy"));
  request.rom = scratch.write("other.gba", std::string(4096, 'x'));
  CHECK_THROWS_WITH(import_save(save), Contains("holds no level"));
}

TEST_CASE_METHOD(Cartridge, "RESTART keeps the game before") {
  const Bytes first_save = short_game();
  const sim::World bug = player.world();
  player.tap("DOWN").hold(3, "A").wait_for(Screen::playing);
  REQUIRE(player.probe().games_started == 2);
  CHECK(replayed(import_save(player.console.save_ram())) == bug);

  const Bytes save = player.hold(80, "LEFT").tap("START").console.save_ram();
  const Imported latest = import_save(save);
  CHECK(replayed(latest) == player.world());
  CHECK_THAT(latest.warnings.at(0), Contains("--previous"));
  request.wants_game_before = true;
  CHECK(replayed(import_save(save)) == bug);
  CHECK_THROWS_WITH(import_save(first_save), Contains("only one game"));
}

TEST_CASE_METHOD(Cartridge, "a save that is foreign, cut, damaged, newer or empty says which") {
  const Bytes empty = player.wait_for(Screen::playing).console.save_ram();
  CHECK_THROWS_WITH(import_save(empty), Contains("no frames"));
  const Bytes save = short_game();
  const auto with_byte = [&](std::size_t at, std::uint8_t value) {
    Bytes changed = save;
    changed[at] = value;
    return changed;
  };
  CHECK_THROWS_WITH(import_save(Bytes(save.size(), 0xFF)), Contains("no framelock recording"));
  CHECK_THROWS_WITH(import_save({}), Contains("no framelock recording"));
  CHECK_THROWS_WITH(import_save({save.begin(), save.begin() + 100}), Contains("cut short"));
  CHECK_THROWS_WITH(import_save(with_byte(4, 2)), Contains("newer"));
  CHECK_THROWS_WITH(import_save(with_byte(105, save[105] ^ 1)), Contains("damaged after frame 50"));
}

TEST_CASE_METHOD(Cartridge, "a console that went astray is noticed, unless its state is another") {
  player.wait_for(Screen::playing).hold(60);
  player.console.poke(player.probe().world_address + offsetof(sim::World, players), 1);
  const Bytes save = short_game();
  CHECK(import_save(save).desync_frame == 100U);

  struct : sim::LogMedium {
    std::size_t size() const override { return bytes.size(); }
    void write(std::size_t offset, std::span<const std::uint8_t> more) override {
      std::ranges::copy(more, &bytes[offset]);
    }
    Bytes bytes = Bytes(sim::save_ram_size);
  } other_version;
  sim::LogHeader header = sim::LogReader(save).header();
  ++header.state_version;
  sim::LogWriter writer(other_version, header);
  for (const sim::World& world : std::span(player.worlds).subspan(1)) {
    writer.add({world.players[0].buttons}, world);
  }
  const Imported imported = import_save(other_version.bytes);
  CHECK_FALSE(imported.desync_frame);
  CHECK_THAT(imported.warnings.at(0), Contains("not checked"));
}

TEST_CASE_METHOD(Cartridge, "a save of built-in level and tuning, or of four, needs no options") {
  const formats::OwnedPack game = cartridge::Selection{{"derby"}, "modern"}.load().games[0];
  testing::Player watcher(cartridge::replay_rom(testing::random_script(game, 4, 333, 2)));
  request = {};
  const Bytes save = watcher.wait_for(Screen::hashes_match).console.save_ram();
  CHECK(replayed(import_save(save)) == watcher.world());
}

}  // namespace
}  // namespace framelock::importer
