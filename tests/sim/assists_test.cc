#include <fmt/core.h>

#include <string>

#include "tests/support/scene.h"
#include "third_party/catch2.h"

namespace framelock::testing {
namespace {

using formats::Start;

constexpr const char* ledge =
    "................\n.1..............\n###.............\n................\n"
    "................\n................\n................\n................\n"
    "................\n................\n################\n";

bool is_rising(Scene& scene) { return scene.player().vy < 0; }

TEST_CASE("coyote frames allow that many late jumps and no more") {
  const std::string model = GENERATE("friction", "momentum", "runner");
  const auto chances = [&](int frames) {
    int count = 0;
    Scene scene(game_of(ledge, fmt::format("{} coyote_frames={}", model, frames)));
    for (scene.play(1); scene.y() < 60; scene.play(1, "RIGHT")) {
      Scene attempt = scene;
      if (is_rising(attempt.play(1, "RIGHT+A"))) ++count;
    }
    return count;
  };
  CHECK(chances(1) == chances(0) + 1);
  CHECK(chances(6) == chances(0) + 6);
}

TEST_CASE("coyote frames give no second jump") {
  const std::string model = GENERATE("friction", "momentum");
  Scene plain(game_of(ledge, model));
  Scene assisted(game_of(ledge, model + " coyote_frames=6"));
  for (Scene* scene : {&plain, &assisted}) scene->play(2).play(1, "A").play(1).play(5, "A");
  CHECK(assisted.y() == plain.y());
}

TEST_CASE("a jump buffer honours that many early presses and no more") {
  const std::string model = GENERATE("friction", "momentum", "runner");
  const auto chances = [&](int frames) {
    const auto game =
        game_of(ledge, fmt::format("{} jump_buffer_frames={}", model, frames), {Start{60, 40}});
    int count = 0;
    for (Scene scene(game); !scene.player().on_ground; scene.play(1)) {
      Scene attempt = scene;
      attempt.play(1, "A");
      while (!attempt.player().on_ground) attempt.play(1);
      if (is_rising(attempt.play(1))) ++count;
    }
    return count;
  };
  CHECK(chances(0) == 0);
  CHECK(chances(5) == 5);
}

TEST_CASE("corner correction enters a one-tile gap from overlaps up to its reach") {
  // The gap runs from 24 to 32 px, just the body's width.
  const char* level = "........\n###.####\n........\n........\n........\n########\n";
  const int overlap = GENERATE(1, 2, 3, 4, 5);
  const int side = GENERATE(-1, 1);
  const formats::Starts start{Start{28.0 + side * overlap, 40}};

  Scene assisted(game_of(level, "friction corner_correction=4", start));
  assisted.play(12, "A");
  CHECK(assisted.x() == (overlap <= 4 ? 28 : start[0]->x));
  CHECK((assisted.y() < 32) == (overlap <= 4));

  CHECK(Scene(game_of(level, "friction", start)).play(12, "A").y() >= 32);
}

TEST_CASE("corner correction pushes nobody into a wall or a hazard") {
  const char* level = GENERATE("##......\n..#.....\n........\n........\n########\n",
                               "##......\n..^.....\n........\n........\n########\n");
  Scene scene(game_of(level, "friction corner_correction=8", {Start{12, 32}}));
  CHECK(scene.play(12, "A").x() == 12);
  CHECK(scene.player().deaths == 0);
}

TEST_CASE("max_fall_speed caps a fall") {
  Scene scene(game_of(ledge, "friction max_fall_speed=0.5", {Start{60, 16}}));
  CHECK(scene.play(40).player().vy == 128);
}

}  // namespace
}  // namespace framelock::testing
