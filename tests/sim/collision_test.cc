#include <string>

#include "tests/support/scene.h"
#include "third_party/catch2.h"

namespace framelock::testing {
namespace {

using formats::Start;

std::string rows(int count, const std::string& row) {
  std::string text;
  for (int i = 0; i < count; ++i) text += row + '\n';
  return text;
}

// Plays one frame from each offset within a pixel of the start, at the given speed in px a frame.
template <class Check>
void from_every_offset(const formats::OwnedPack& game, int vx, int vy, const char* buttons,
                       Check check) {
  const std::int32_t scale = game.model().scale;
  int wrong = 0;
  for (std::int32_t offset = 0; offset < scale; ++offset) {
    Scene scene(game);
    (vx != 0 ? scene.player().x : scene.player().y) += offset;
    scene.player().vx = vx * scale;
    scene.player().vy = vy * scale;
    if (!check(scene.play(1, buttons))) ++wrong;
  }
  CHECK(wrong == 0);
}

TEST_CASE("top speed stops flush against one tile, from every sub-pixel offset") {
  // A box of single tiles whose inside runs from 32 to 72 px each way.
  const std::string level = rows(3, "............") + "...#######..\n" + rows(5, "...#.....#..") +
                            "...#######..\n" + rows(30, "............");
  const formats::OwnedPack game =
      game_of(level, GENERATE("friction", "momentum max_fall_speed=10000"), {Start{52, 60}});
  const double half_width = game.model().body_width / 2.0;
  const double height = game.model().body_height;
  constexpr int fast = 160;

  from_every_offset(game, 0, fast, "-", [](Scene& s) { return s.y() == 72 && s.player().vy == 0; });
  from_every_offset(game, 0, -fast, "A",
                    [&](Scene& s) { return s.y() == 32 + height && s.player().vy == 0; });
  from_every_offset(game, fast, 0, "-",
                    [&](Scene& s) { return s.x() == 72 - half_width && s.player().vx == 0; });
  from_every_offset(game, -fast, 0, "-",
                    [&](Scene& s) { return s.x() == 32 + half_width && s.player().vx == 0; });
}

TEST_CASE("the longest fall lands on a floor one tile thick") {
  const std::string floor = GENERATE("###\n", "---\n");
  Scene scene(game_of(".1.\n" + rows(4093, "...") + floor + "...\n", "friction gravity=4"));
  CHECK(scene.play(200).y() == 4094 * 8);
  CHECK(scene.player().deaths == 0);
}

TEST_CASE("a fast fall meets the first of a hazard and a goal, however thin") {
  const auto fall_through = [](const std::string& first, const std::string& second) {
    Scene scene(game_of(".1.\n" + rows(5, "...") + first + rows(3, "...") + second, "friction"));
    scene.player().vy = 500 * 256;
    return scene.play(1).player().status;
  };
  CHECK(fall_through("^^^\n", "GGG\n") == sim::Status::dead);
  CHECK(fall_through("GGG\n", "^^^\n") == sim::Status::won);
}

TEST_CASE("the sides are walls, also above the open top") {
  Scene scene(game_of(".1..\n####\n", "friction jump_speed=4"));
  scene.play(60, "RIGHT+A");
  CHECK(scene.y() < -100);
  CHECK(scene.x() == 28);
  CHECK(scene.play(60, "LEFT").x() == 4);
}

TEST_CASE("a weightless jump stops at the ceiling of the sky") {
  Scene scene(game_of(".1.\n###\n", "friction gravity=0 jump_speed=64"));
  CHECK(scene.play(1000, "A").y() == -4096 * 8 + 16);
}

TEST_CASE("touching a wall is not a hit") {
  Scene scene(game_of("....#\n.1..#\n#####\n", "friction friction=1"));
  scene.player().vx = 16 * 256;
  CHECK(scene.play(1).x() == 28);
  CHECK(scene.player().vx == 16 * 256);
  CHECK(scene.play(1).player().vx == 0);
}

TEST_CASE("x moves before y") {
  // Moving y first would drop the body beside the block instead of onto it.
  Scene scene(game_of("....\n.1..\n..#.\n....\n####\n", "friction friction=1"));
  scene.player().vx = scene.player().vy = 2 * 256;
  CHECK(scene.play(1).x() == 14);
  CHECK(scene.y() == 16);
}

TEST_CASE("one-way tiles hold at every x across a seam and both ends") {
  // The platform runs from 24 to 40 px, with its top at 24.
  const std::string level = rows(3, "........") + "...--...\n" + rows(2, "........") + "########\n";
  const formats::OwnedPack game = game_of(level, GENERATE("friction", "momentum"), {Start{32, 24}});
  const std::int32_t scale = game.model().scale;
  const std::int32_t reach = game.model().body_width / 2 * scale;
  const std::int32_t left = 24 * scale - reach;
  const std::int32_t right = 40 * scale + reach;
  // Every unit near the ends, and a stride between them that is prime to both scales.
  const auto stride = [&](std::int32_t x) { return x < left + 4 || x > right - 60 ? 1 : 53; };

  int wrong = 0;
  for (std::int32_t x = left - 2; x <= right + 2; x += stride(x)) {
    const double expected = x > left && x < right ? 24 : 48;
    Scene above(game);
    above.player().x = x;
    if (above.play(40).y() != expected || above.play(100, "A").y() != expected) ++wrong;
    Scene below(game);
    below.player().x = x;
    below.player().y = 48 * scale;
    if (below.play(2).play(100, "A").y() != expected) ++wrong;
  }
  CHECK(wrong == 0);
}

TEST_CASE("one-way tiles do not block from the side") {
  Scene scene(game_of("......\n1.--..\n######\n", "friction"));
  CHECK(scene.play(90, "RIGHT").x() == 44);
}

TEST_CASE("feet that rise level with a one-way top cannot jump again") {
  Scene scene(game_of("...\n---\n.1.\n###\n", "friction gravity=0"));
  REQUIRE(scene.play(8, "A").y() == 8);
  CHECK_FALSE(scene.player().on_ground);
}

}  // namespace
}  // namespace framelock::testing
