// What the reference traces do not reach.

#include <vector>

#include "tests/support/scene.h"
#include "third_party/catch2.h"

namespace framelock::testing {
namespace {

constexpr const char* room = "........\n........\n.1......\n########\n";

TEST_CASE("gravity_held applies only while rising with A held") {
  Scene scene(game_of(room, "friction gravity=0.25 gravity_held=0.125"));
  CHECK(scene.play(2, "A").player().vy == -512 + 2 * 32);
  CHECK(scene.play(1).player().vy == -512 + 2 * 32 + 64);
  CHECK(scene.play(12, "A").player().vy == 0);
  CHECK(scene.play(1, "A").player().vy == 64);
}

TEST_CASE("gravity_held follows gravity until it is set") {
  CHECK(Scene(game_of(room, "friction gravity=0.25")).play(1, "A").player().vy == -512 + 64);
}

TEST_CASE("momentum's walk shows each picture for 0.12 s") {
  Scene scene(game_of(std::string(60, '.') + "\n.1\n" + std::string(60, '#'), "momentum"));
  scene.play(1, "RIGHT");
  std::vector<int> changes;
  for (int frame = 1, shown = 0; frame <= 36; ++frame) {
    if (scene.play(1, "RIGHT").player().anim_frame != shown) changes.push_back(frame);
    shown = scene.player().anim_frame;
  }
  CHECK(changes == std::vector{8, 15, 22, 29, 36});  // multiples of 7.2, rounded up
}

TEST_CASE("the runner turns at a wall as it does at a pen's end") {
  Scene scene(game_of(".1..#\n#####\n", "runner"));
  CHECK(scene.play(16).x() == 28);
  CHECK(scene.play(1).x() == 27);
  CHECK(scene.player().facing == sim::Facing::left);
}

TEST_CASE("the runner falls off a ledge and lands on the floor") {
  Scene scene(game_of(".1......\n##......\n########\n", "runner"));
  CHECK(scene.play(7).player().on_ground);
  CHECK(scene.play(1).y() == 9);
  CHECK_FALSE(scene.play(7).player().on_ground);
  CHECK(scene.play(1).player().on_ground);
  CHECK(scene.y() == 16);
}

TEST_CASE("a pen lets the runner in from outside, and holds it at any speed") {
  Scene scene(game_of(".1......\n...===..\n........\n", "runner run_speed=7 fall_speed=3"));
  for (scene.play(3); scene.world.frame < 40; scene.play(1)) {
    CHECK((scene.x() >= 24 && scene.x() < 48 && scene.y() == 16));
  }
}

TEST_CASE("other models ignore pens") {
  Scene scene(game_of("...\n.1.\n===\n...\n###\n", GENERATE("friction", "momentum")));
  CHECK(scene.play(60).y() == 32);
}

}  // namespace
}  // namespace framelock::testing
