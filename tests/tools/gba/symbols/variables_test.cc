#include <map>

#include "tests/tools/gba/symbols/running_program.h"
#include "third_party/catch2.h"

namespace framelock::symbols {

using Catch::Contains;
using testing::elf_of;

TEST_CASE("globals read as the source gives them, in every build") {
  const Symbols symbols(elf_of(GENERATE(from_range(testing::debug_builds))));
  testing::RunningProgram program(symbols);
  program.run_to_tick(1);
  const std::map<std::string, std::optional<double>> expected{{"game::hero.pos.x", 1.5},
                                                              {"hero.pos.y", -0.5},
                                                              {"hero.hearts", -7},
                                                              {"hero.Health::id", 2},
                                                              {"hero.mode", -1},
                                                              {"hero.grounded", 1},
                                                              {"hero.lean", -3},
                                                              {"hero.frame", 300},
                                                              {"hero.tilt", -64},
                                                              {"hero.low", 0xAB},
                                                              {"hero.speed", 1.5},
                                                              {"hero.mass", -2.25},
                                                              {"hero.score", -5e9},
                                                              {"Hero::made", 3},
                                                              {"game::secret", 99},
                                                              {"game::update::calls", 101},
                                                              {"enemies[3].x", 7},
                                                              {"grid[1][2]", 6},
                                                              {"packed.odd", -123456},
                                                              {"current->tilt", -64},
                                                              {"nobody->mode", {}},
                                                              {"wild->mode", {}},
                                                              {"second[1].y", 6},
                                                              {"*number", 6},
                                                              {"chase.enemy.y", 8},
                                                              {"some->y", 10},
                                                              {"some.x", 9},
                                                              {"none->y", {}},
                                                              {"owned->x", 5},
                                                              {"'left.c'::count", 11},
                                                              {"'right.c'::count", 22},
                                                              {"opaque->second", 6},
                                                              {"from_assembly", 77}};
  for (const auto& [path, number] : expected) {
    CAPTURE(symbols.image().file(), path);
    CHECK(program.number(path) == number);
  }
}

TEST_CASE("a watch states its format") {
  const Symbols symbols(elf_of(GENERATE("O2-dwarf4", "lto-dwarf5")));
  CHECK(symbols.watch({.path = "current->mode"}).format().enumerators ==
        std::vector<Enumerator>{{-1, "dead"}, {0, "idle"}, {5, "run"}});
  CHECK(symbols.watch({.path = "hero.grounded"}).format().kind == Format::Kind::boolean);
  CHECK(symbols.watch({.path = "hero.pos.x"}).format().scale == 4096);
  CHECK(symbols.watch({.path = "hero.pos.x", .scale = 256}).format().scale == 256);
  const Format lean = symbols.watch({.path = "hero.lean"}).format();
  CHECK(lean.bits == 5);
  CHECK(lean.is_signed);
  CHECK(parse_format("f32").number(0x3FC0'0000) == 1.5);
}

TEST_CASE("a path that names no one number says what to write") {
  const Symbols symbols(elf_of(GENERATE("O2-dwarf4", "lto-dwarf5")));
  const std::map<std::string, std::string> advice{
      {"game::herp", "mean 'game::hero'"}, {"player.x", "mean 'main::player'"},
      {"hero.speeed", "mean 'speed'"},     {"hero.id", "Body::id"},
      {"hero.pos", "members: x, y"},       {"enemies", "choose an element"},
      {"enemies[4].x", "use 0 to 3"},      {"grid[0][3]", "use 0 to 2"},
      {"ticks[0]", "not an array"},        {"hero->mode", "not a pointer"},
      {"count", "'left.c'::count"},        {"'middle.c'::count", "'right.c'::count"},
      {"unread", "optimised away"}};
  for (const auto& [path, words] : advice) {
    CHECK_THROWS_WITH(symbols.watch({.path = path}), Contains(".elf: ") && Contains(words));
  }
}

TEST_CASE("a key is refused where the game would ignore it") {
  const std::string build = GENERATE("O0-dwarf5", "O2-dwarf5", "lto-dwarf5");
  CAPTURE(build);
  const Symbols symbols(elf_of(build));
  CHECK(symbols.key({.path = "volatile_key"}).size() == 4);
  CHECK(symbols.key({.path = "key_table[2]"}).address() ==
        symbols.image().symbol("key_table").address + 4);
  CHECK_THROWS_WITH(symbols.key({.path = "const_key"}), Contains("const volatile"));
  if (build == "O0-dwarf5") {
    CHECK(symbols.key({.path = "unwritten"}).address());
    CHECK_THROWS_WITH(symbols.key({.symbol = "const_key", .type = "s32"}),
                      Contains("const volatile"));
  } else {
    CHECK_THROWS_WITH(symbols.key({.path = "unwritten"}), Contains("volatile"));
  }
}

TEST_CASE("writing a bitfield keeps its neighbours") {
  const Symbols symbols(elf_of("O2-dwarf4"));
  testing::RunningProgram program(symbols);
  program.run_to_tick(1);
  program.write(Reader(program).patch(symbols.key({.path = "current->frame"}), 211).value());
  CHECK(program.number("hero.frame") == 211);
  CHECK(program.number("hero.lean") == -3);
  CHECK(program.number("hero.tilt") == -64);
  CHECK_FALSE(Reader(program).patch(symbols.key({.path = "nobody->frame"}), 1));
}

TEST_CASE("each listed path can be watched, and reads the same") {
  const Symbols symbols(elf_of(GENERATE("O0-dwarf4", "lto-dwarf5")));
  testing::RunningProgram program(symbols);
  program.run_to_tick(1);
  std::map<std::string, ListedVariable> by_path;
  for (const ListedVariable& leaf : symbols.list({.elements = 3}).leaves) {
    CAPTURE(leaf.path);
    CHECK(program.raw(leaf.watch) == program.raw(symbols.watch({.path = leaf.path})));
    by_path.emplace(leaf.path, leaf);
  }
  for (const char* path : {"main::player.y", "current->mode", "'left.c'::count", "enemies[2].x",
                           "some->x", "owned->y", "*number", "grid[1][2]"}) {
    CAPTURE(path);
    CHECK(by_path.contains(path));
  }
  CHECK_FALSE(by_path.contains("enemies[3].x"));
  CHECK(by_path.at("game::hero.pos.x").type == "fixed_t<12>");
  CHECK_THAT(by_path.at("handle->first").file, Catch::EndsWith("left.c"));
  CHECK(by_path.at("key_table[0]").is_const);
  CHECK_FALSE(by_path.at("ticks").is_const);
  CHECK(symbols.list({.pattern = "HERO*pos", .with_libraries = false}).leaves.size() == 2);
}

}  // namespace framelock::symbols
