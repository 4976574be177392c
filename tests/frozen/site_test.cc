// What a static site or a host gives a browser, as each version stored it.

#include <fmt/format.h>

#include "client-gba/format/art.h"
#include "third_party/catch2.h"
#include "tools/base/file.h"
#include "tools/machines/portable/portable_machine.h"
#include "tools/play/web/web_game.h"

namespace framelock::testing {
namespace {

std::string frozen_bytes(std::string_view name) {
  return read_file(std::filesystem::path("tests/frozen") / name, 4096);
}

// The site is of games/duet.toml, with --set game.drift=9.
TEST_CASE("a version 1 game.bin of a ROM starts after its set-ups, with its key and its save") {
  const auto game = web::WebGame::parse(frozen_bytes("v3/rom_site/game.bin"));
  CHECK(game.title() == "hopper");
  CHECK(game.id() == "fnv1a:ea641fc2");  // a browser keeps its saves under this
  CHECK(game.save == frozen_bytes("v3/games/duet.sav"));

  machines::PortableMachine machine(game.rom, std::vector(2, game.save));
  while (!machine.continue_setup()) continue;
  // These are hero.pos.x and sparks[3].y. The set-up moves player 1 from 16 px to 40.5, and then
  // both walk 3 px.
  constexpr std::uint32_t x = 0x03000000;
  constexpr std::uint32_t drift = 0x0300002E;
  CHECK(machine.consoles()[0].read(x, 4) == 87 * 128);
  CHECK(machine.consoles()[1].read(x, 4) == 19 * 256);
  CHECK(machine.consoles()[1].read(drift, 2) == 9);
}

// Its hero is a red box of 8 by 16 px, and the first level has a green floor under a blue sky.
TEST_CASE("a version 1 game.bin of levels opens whole, with its art") {
  const auto game = web::WebGame::parse(frozen_bytes("v3/level_site/game.bin"));
  CHECK(game.title() == "CAVE CAT");
  CHECK_FALSE(game.starts_at_menu);
  REQUIRE(game.levels.games.size() == 2);
  const formats::LevelFile cave = game.levels.games[0].level();
  CHECK(formats::format_level(cave.view(), cave.starts) == "......\n......\n.1....\n######\n");
  CHECK(game.levels.games[1].level_name() == "yard");
  CHECK(game.levels.games[1].tuning_name() == "modern");

  const std::uint8_t* const art = game.levels.art.block.data();
  const auto& header = *reinterpret_cast<const gba::ArtHeader*>(art);
  REQUIRE(std::string_view(header.title.data(), header.title_size) == "CAVE CAT");
  const auto& hero = *reinterpret_cast<const gba::HeroArt*>(art + header.hero_at);
  CHECK(std::vector<int>{hero.width, hero.height, hero.feet_x, hero.feet_y} ==
        std::vector{8, 16, 4, 16});
  CHECK(hero.palettes[0][1] == 0x001F);
  const auto walk = hero.animations[static_cast<std::size_t>(gba::Pose::walk)];
  CHECK(hero.steps[walk.first_step].picture == 1);
  const auto& level = *reinterpret_cast<const gba::LevelArt*>(art + header.level_at[0]);
  CHECK(std::vector<int>{level.columns, level.rows, level.backdrop, level.colours[0]} ==
        std::vector{6, 4, 0x7C00, 0x03E0});
  CHECK(level.cells(0, 3)[5] == gba::LevelArt::first_tile + 1);
  CHECK(header.level_at[1] == 0);
}

// No one game uses every field, so protoc encoded this sample.
TEST_CASE("a version 1 start-up opens whole") {
  using emulator::Overlay;
  using Tick = emulator::SyncRule::Kind;
  const auto startup = machines::Startup::parse(frozen_bytes("v3/games/every_field.startup"));
  CHECK(startup.start == "fnv1a:0123abcd");
  CHECK(startup.is_multiboot);
  CHECK(startup.overlays == std::vector<Overlay>{{0x03001000, 64, 0x08002000}});
  CHECK(startup.max_frames_without_tick == 900);
  CHECK(startup.drop_percent == 5);
  CHECK(startup.setups == std::vector<std::string>{"1 START\n", "wait mode == run\n"});
  CHECK(startup.game_file == "hop.toml");
  CHECK(startup.key_lines.at(0).name + " = " + startup.key_lines.at(0).value == "gravity = -9");

  // A start-up has one tick, so the sample cannot hold every kind.
  STATIC_REQUIRE((Tick{1} == Tick::keys && Tick{2} == Tick::keys_once && Tick{3} == Tick::frame));
  CHECK(startup.tick.kind == Tick::call);
  CHECK(startup.tick.functions.at(0).size == 20);
  CHECK(startup.tick.functions.at(1).entry == 0x08000200);
  CHECK(startup.tick.overlay == Overlay{0x03001000, 32, 0x08002040});
  CHECK(startup.tick.skipped == 3);

  const auto& [watch, raw] = startup.keys.at(0);
  const symbols::AccessPath& path = watch.route();
  CHECK(raw == -9);
  CHECK(std::vector{path.start, path.size, path.low_bit, watch.format().bits} ==
        std::vector{0x02000010U, 2U, 3U, 5U});
  CHECK((watch.format().is_signed && path.last_name_is_default && path.hides_address));
  CHECK(watch.format().enumerators == std::vector<symbols::Enumerator>{{-1}, {6}});
  CHECK(path.overlay == Overlay{0x02000000, 128, 0x08003000});
  using Hop = symbols::Hop::Kind;
  std::vector<std::pair<Hop, std::string>> hops;
  hops.reserve(path.hops.size());
  for (const symbols::Hop& hop : path.hops) {
    hops.emplace_back(hop.kind,
                      fmt::format("{}+{} {}", hop.size, hop.next, fmt::join(hop.tags, ",")));
  }
  CHECK(hops == decltype(hops){{Hop::follow, "4+8 "},
                               {Hop::tag_among, "1+4 1,2"},
                               {Hop::tag_not_among, "2+6 3"},
                               {Hop::length_above, "4+12 7"}});

  using Kind = formats::Column::Kind;
  std::vector<std::pair<Kind, std::string>> columns;
  columns.reserve(startup.columns.size());
  for (const machines::Startup::Column& column : startup.columns) {
    columns.emplace_back(column.kind, fmt::format("{}/{} {:x}", column.name, column.scale,
                                                  column.watch.route().start));
  }
  REQUIRE(columns == decltype(columns){{Kind::whole, "score/1 3000000"},
                                       {Kind::fraction, "x/256 3000008"},
                                       {Kind::float32, "speed/1 300000c"},
                                       {Kind::float64, "time/1 3000010"},
                                       {Kind::choice, "mode/1 3000018"}});
  CHECK(startup.columns[0].is_unsigned64);
  CHECK(startup.columns[4].choices ==
        std::vector<formats::Column::Choice>{{-1, "title"}, {6, "run"}});
}

TEST_CASE("a game.bin or a start-up of a later version is refused as such") {
  // The version is the first field of each, and 'c' is 99.
  const auto later = [](std::string_view name) { return frozen_bytes(name).replace(1, 1, "c"); };
  CHECK_THROWS_WITH(web::WebGame::parse(later("v3/rom_site/game.bin")),
                    Catch::Contains("site's game is version 99"));
  CHECK_THROWS_WITH(machines::Startup::parse(later("v3/games/every_field.startup")),
                    Catch::Contains("start-up is version 99"));
}

}  // namespace
}  // namespace framelock::testing
