// Dying, winning, and meeting other players.

#include "tests/support/scene.h"
#include "third_party/catch2.h"

namespace framelock::testing {
namespace {

using formats::Start;
using sim::Status;

void play_until(Scene& scene, Status status) {
  while (scene.player().status != status && scene.world.frame < 500) scene.play(1, "RIGHT");
  REQUIRE(scene.player().status == status);
}

TEST_CASE("hazards and pits kill, and the player is back at the start 30 frames later") {
  const char* level =
      GENERATE("........\n.1...^..\n########\n", "............\n.1..........\n###.........\n");
  Scene scene(game_of(level, GENERATE("friction", "momentum", "runner")));
  play_until(scene, Status::dead);
  const double grave = scene.x();
  CHECK(scene.play(29, "RIGHT").player().status == Status::dead);
  CHECK(scene.x() == grave);
  CHECK(scene.play(1, "RIGHT").player().status == Status::playing);
  CHECK(scene.x() == 12);
  CHECK(scene.y() == 16);
  CHECK(scene.player().deaths == 1);
}

TEST_CASE("a button held through a respawn does not jump") {
  Scene scene(game_of("........\n.1...^..\n########\n", "friction"));
  play_until(scene, Status::dead);
  CHECK(scene.play(35, "A").y() == 16);
}

TEST_CASE("a goal wins once the body overlaps it, and the winner stays put") {
  Scene scene(game_of(".1..G...\n########\n", "runner"));
  CHECK(scene.play(16).player().status == Status::playing);
  CHECK(scene.play(1).player().status == Status::won);
  CHECK(scene.play(50, "A").x() == 29);
  CHECK(scene.player().won_frame == 17);
}

TEST_CASE("players pass through each other sideways") {
  const auto game = game_of("........\n.1....2.\n########\n", GENERATE("friction", "momentum"));
  Scene together(game, 2);
  Scene alone(game);
  CHECK(together.play(30, "RIGHT | LEFT").player() == alone.play(30, "RIGHT").player());
  CHECK(together.x(0) > together.x(1));
}

TEST_CASE("a player bounces off the head of one below, whichever seat each has") {
  const std::size_t upper = GENERATE(0, 1);
  formats::Starts starts{Start{20, 64}, Start{20, 64}};
  starts[upper] = Start{22, 16};
  Scene scene(game_of("....\n....\n....\n....\n....\n....\n....\n....\n####\n",
                      GENERATE("friction", "momentum", "runner run_speed=0"), starts),
              2);
  while (scene.player(upper).vy >= 0 && scene.player(upper).jump_counter == 0 &&
         scene.world.frame < 99) {
    scene.play(1, "- | -");
  }
  const double head = 64 - scene.game.model().body_height;
  CHECK(scene.y(upper) == head);
  CHECK(scene.play(1, "- | -").y(upper) < head);
  CHECK(scene.y(1 - upper) == 64);
}

TEST_CASE("a near miss, or a head that has already won, is no springboard") {
  const bool misses = GENERATE(true, false);
  Scene scene(game_of("....\n....\n....\n....\n....\n####\n", "friction",
                      {Start{misses ? 20.0 : 12.0, 8}, Start{12, 40}}),
              2);
  if (!misses) scene.player(1).status = Status::won;
  CHECK(scene.play(45, "- | -").y() == 40);
}

}  // namespace
}  // namespace framelock::testing
