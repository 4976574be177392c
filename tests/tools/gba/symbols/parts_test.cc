#include <fmt/format.h>

#include "tests/tools/gba/symbols/running_program.h"
#include "third_party/catch2.h"

namespace framelock::symbols {
namespace {

class Parted {
 public:
  explicit Parted(const std::string& build) : symbols_(testing::elf_of(build)) {
    program_.run_to_tick(1);
  }

  Parts parts(const std::string& path, std::vector<std::string> except = {},
              std::size_t most = 100) const {
    return symbols_.parts({.path = path, .except = std::move(except)}, most);
  }

  // Returns text such as ".x=1 .y=2".
  std::string read(const std::string& path, std::vector<std::string> except = {}) const {
    const Parts found = parts(path, std::move(except));
    CHECK(found.obstacles.empty());
    std::vector<std::string> cells;
    for (const Part& part : found.parts) {
      const auto raw = program_.raw(part.watch);
      cells.push_back(raw ? fmt::format("{}={}", part.suffix, part.watch.format().number(*raw))
                          : part.suffix + "=-");
    }
    return fmt::format("{}", fmt::join(cells, " "));
  }

 private:
  Symbols symbols_;
  testing::RunningProgram program_{symbols_};
};

}  // namespace

TEST_CASE("a struct or an array gives each number inside, in every build") {
  const Parted game(GENERATE(from_range(testing::debug_builds)));
  CHECK(game.read("hero.pos.x") == "=1.5");
  CHECK(game.read("hero.pos") == ".x=1.5 .y=-0.5");
  CHECK(game.read("main::player") == ".x=101 .y=1003");
  CHECK(game.read("enemies[*].y") == "[0]=2 [1]=4 [2]=6 [3]=8");
  CHECK(game.read("enemies[1..2]") == "[1].x=3 [1].y=4 [2].x=5 [2].y=6");
  CHECK(game.read("second[0..1].x") == "[0]=3 [1]=5");
  CHECK(game.read("grid") == "[0][0]=1 [0][1]=2 [0][2]=3 [1][0]=4 [1][1]=5 [1][2]=6");
  CHECK(game.read("some") == ".x=9 .y=10");
  CHECK(game.read("none") == ".x=- .y=-");
  CHECK(game.read("chase") == ".turns=0");
  CHECK(game.read("party") == "._size=2 [0].x=3 [0].y=4 [1].x=5 [1].y=6 [2].x=- [2].y=-");
}

TEST_CASE("a pointer inside a struct says only whether it is null") {
  const Parted game("O2-dwarf5");
  CHECK(game.read("rope", {"next", "ends"}) == ".knots=3 .coil.turns=40 .anchor=1 .on_cut=0");
}

TEST_CASE("except leaves out members, of one element or of all") {
  const Parted game("O2-dwarf5");
  CHECK(game.read("rope.ends", {"x"}) == "[0].y=2 [1].y=4");
  CHECK(game.read("rope.ends", {"[1].x"}) == "[0].x=1 [0].y=2 [1].y=4");
  CHECK(game.read("enemies[*].x", {"[1..2]"}) == "[0]=1 [3]=7");
  CHECK_THROWS_WITH(game.parts("rope", {"knot"}), Catch::Contains("did you mean 'knots'"));
  CHECK_THROWS_WITH(game.parts("rope", {"turns"}), Catch::Contains("matches nothing"));
  CHECK_THROWS_WITH(game.parts("hero.pos.x", {"y"}), Catch::Contains("matches nothing"));
}

TEST_CASE("a union, and a struct that points at itself, are obstacles") {
  const Parted game(GENERATE("O0-dwarf4", "lto-dwarf5"));
  const auto obstacle_of = [&](const std::string& path) {
    const std::vector<Obstacle> all = game.parts(path).obstacles;
    REQUIRE(all.size() == 1);
    return all[0].name + ": " + all[0].why;
  };
  CHECK_THAT(obstacle_of("rope"), Catch::StartsWith("next: rope.next (Rope*) points at its own"));
  CHECK_THAT(obstacle_of("hero"), Catch::StartsWith("both: ") && Catch::Contains("low in a union"));
  CHECK(game.parts("hero", {"low"}).obstacles.empty());
}

TEST_CASE("a range must be within its array, and the parts within their limit") {
  const Parted game("O2-dwarf5");
  CHECK_THROWS_WITH(game.parts("enemies[2..4]"), Catch::Contains("use 0 to 3"));
  CHECK_THROWS_WITH(game.parts("second[*]"), Catch::Contains("give a range"));
  CHECK_THROWS_WITH(game.parts("packed[*]"), Catch::Contains("is not an array"));
  CHECK_FALSE(game.parts("enemies", {}, 8).is_cut_short);
  CHECK(game.parts("enemies", {}, 7).is_cut_short);
}

TEST_CASE("an instruction leads to its line") {
  const Symbols symbols(testing::elf_of(GENERATE("O0-dwarf4", "lto-dwarf5")));
  const auto place = symbols.source_line(symbols.function_symbols("bonus_round").at(0).address);
  REQUIRE(place);
  CHECK_THAT(place->file, Catch::EndsWith("program/game.cpp"));
  CHECK(place->function == "bonus_round");
}

}  // namespace framelock::symbols
