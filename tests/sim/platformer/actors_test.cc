#include "tests/sim/platformer/playground.h"
#include "third_party/catch2.h"

namespace framelock::platformer {
namespace {

TEST_CASE("a spring throws higher than a jump, with no button, and gives the dash back") {
  Playground game(".1..S...\n########\n");
  game.play_until("RIGHT+B", [&] { return game.vy() < 0; });
  CHECK(game.vy() == -185);
  CHECK(game.player().dashes_used == 0);
  CHECK(8 - game.play(40).highest > 2 * 26.75);
  CHECK(Playground(".1..S...\n########\n", "spring_speed=0").play(60, "RIGHT").highest == 8);
}

TEST_CASE("a coin counts once, for all who reach it on the same frame") {
  Playground game(".1.o.2..o\n#########\n", "", 2);
  game.play(12, "RIGHT | LEFT");
  CHECK(game.player(0).coins == 1);
  CHECK(game.player(1).coins == 1);
  game.play(90, "RIGHT | RIGHT");
  CHECK(game.player(0).coins == 2);
  CHECK(game.player(1).coins == 1);
}

TEST_CASE("only who has touched a checkpoint comes back there, with the coins") {
  Playground game("^.2.1.o.C.^\n###########\n", "", 2);
  game.play_until("RIGHT | LEFT", [&] { return game.player().status == Status::dead; });
  CHECK(game.play(29).player().status == Status::dead);
  CHECK(game.play(1).x() == 68);
  CHECK(game.player().coins == 1);
  CHECK(game.player().deaths == 1);
  CHECK(game.x(1) == 20);
}

std::pair<double, double> patrol_in(std::string_view level) {
  Playground game(level);
  std::pair reach{game.actor_x(), game.actor_x()};
  for (int frame = 0; frame < 600; ++frame) {
    game.play(1);
    reach = {std::min(reach.first, game.actor_x()), std::max(reach.second, game.actor_x())};
  }
  return reach;
}

TEST_CASE("a walker turns at walls, ledges and hazards, and follows slopes") {
  CHECK(patrol_in("1#..e....\n#######..\n") == std::pair(20.0, 52.0));
  CHECK(patrol_in("1.^.e....\n#####---#\n") == std::pair(28.0, 68.0));
  CHECK(patrol_in("1#.e([\\..\n########.\n") == std::pair(20.0, 60.0));
  CHECK(patrol_in("1#.e.\\...\n#########\n") == std::pair(20.0, 36.0));
  CHECK(patrol_in("1..e.\n#....\n") == std::pair(28.0, 28.0));

  Playground hill("1#e/##\n######\n");
  hill.play_until("-", [&] { return hill.actor_x() > 28; });
  CHECK(hill.actor_y() == Approx(8 - (hill.actor_x() - 24)).margin(0.001));
}

TEST_CASE("a walker that is placed in the air begins on the floor below") {
  CHECK(Playground("...e\n....\n1...\n####\n").actor_y() == 24);
}

TEST_CASE("a walker kills from the side, even downhill, and dies if stomped") {
  for (const std::string_view level :
       {".1.....e\n########\n",
        ".1........\n###\\......\n####\\.....\n#####\\.e..\n##########\n"}) {
    Playground game(level);
    CHECK(game.play_until("RIGHT", [&] { return game.player().status == Status::dead; }) > 0);
    CHECK(game.world().actors[0].phase != Actor::dead);
  }
  Playground game(".1.\n...\n...\n#e#\n###\n");
  game.play_until("-", [&] { return game.vy() < 0; });
  CHECK(game.vy() == -140);
  CHECK(game.world().actors[0].phase == Actor::dead);
  CHECK(game.play(120).y() == 32);
  CHECK(game.player().deaths == 0);
}

TEST_CASE("a player bounces off a rival's head, whichever seat is on top") {
  for (const std::size_t above : {0, 1}) {
    Playground game(above == 0 ? "1\n.\n.\n2\n#\n" : "2\n.\n.\n1\n#\n", "", 2);
    CHECK(game.play_until("-", [&] { return game.player(above).vy < 0; }) > 0);
    CHECK(game.player(1 - above).on_ground);
  }
}

TEST_CASE("a platform carries its rider to and fro at 30 px/s") {
  Playground game(".1......\n........\n........\n........\nplatform 3 at 0 1 to 3 1 to 3 3\n");
  game.play(1);
  const double offset = game.x() - game.actor_x();
  for (const auto& [frames, x, y] :
       {std::tuple(47, 36, 8), {32, 36, 24}, {32, 36, 8}, {48, 12, 8}}) {
    for (int frame = 0; frame < frames; ++frame) REQUIRE(game.play(1).player().on_ground);
    CHECK(game.actor_x() == x);
    CHECK(game.x() == Approx(x + offset));
    CHECK(game.y() == y);
  }
}

TEST_CASE("a platform whose path closes goes round") {
  Playground game("1.....\n#.....\nplatform 1 at 1 0 to 5 0 to 5 3 to 1 0\n");
  // The sides are 32, 24 and 40 px.
  CHECK(game.play(2 * (32 + 24 + 20)).actor_x() == Approx(28).margin(0.001));
  CHECK(game.play(2 * (20 + 8)).actor_x() == 20);
  CHECK(game.actor_y() == 0);
}

TEST_CASE("a platform leaves its rider at a wall, a ceiling or a floor") {
  Playground wall(".1.#....\n........\n########\nplatform 2 at 1 1 to 6 1\n");
  CHECK(wall.play(60).x() == 20);
  CHECK(wall.y() == 16);
  Playground roof("###\n...\n...\n.1.\n...\n###\nplatform 3 at 0 4 to 0 -9\n");
  CHECK(roof.play(90).highest == 8 + 11);
  CHECK(roof.y() == 40);
  Playground floor(".1.\n...\n###\nplatform 3 at 0 1 to 0 9\n");
  CHECK(floor.play(60).y() == 16);
}

TEST_CASE("a level past a limit is refused, and one at it plays") {
  const auto row_of = [](std::size_t count, char symbol) {
    return "1#" + std::string(count, symbol) + "\n" + std::string(count + 2, '#') + "\n";
  };
  for (const auto& [limit, symbol] : {std::pair(64, 'e'), {1024, 'o'}, {64, 'C'}}) {
    CHECK(Playground(row_of(limit, symbol)).play(10).player().on_ground);
    CHECK_THROWS_WITH(Playground(row_of(limit + 1, symbol)),
                      Catch::Contains("limit of " + std::to_string(limit)));
  }
  CHECK_THROWS_WITH(Playground("1.#####\n#######\n#######\n####C##\n#######\n"),
                    Catch::Contains("checkpoint at 32 24 has no room"));
}

}  // namespace
}  // namespace framelock::platformer
