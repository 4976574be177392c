// The expected figures are those that Celeste's authors published, and what follows from them.

#include "tests/sim/platformer/playground.h"
#include "third_party/catch2.h"

namespace framelock::platformer {
namespace {

constexpr std::string_view plain =
    "..1.....................................\n"
    "########################################\n";

// The floor is 10 tiles below the ledge, which ends at x = 32.
constexpr std::string_view ledge =
    ".1..................\n####................\n.\n.\n.\n.\n.\n.\n.\n.\n.\n"
    "####################\n";

TEST_CASE("a run reaches 90 px/s at 1,000 px/s², and 0.65 of that in the air") {
  Playground game(plain);
  CHECK(game.play(3, "RIGHT").vx() == 50);
  CHECK(game.play(3, "RIGHT").vx() == 90);
  CHECK(game.play(6).vx() == 0);
  CHECK(game.play(1, "A").play(6, "RIGHT+A").vx() == 65);
}

TEST_CASE("a jump keeps 105 px/s for 0.2 s, and then gravity is 900 px/s², halved near the apex") {
  Playground game(plain);
  CHECK(game.play(12, "A").vy() == -105);
  CHECK(game.y() == 8 - 21);
  CHECK(game.play(5, "A").vy() == -30);
  CHECK(game.play(4, "A").vy() == 0);
  CHECK(game.highest == 8 - 26.75);
}

TEST_CASE("a tapped jump falls under full gravity at once") {
  Playground game(plain);
  CHECK(game.play(1, "A").play(7).vy() == 0);
  CHECK(game.highest == 8 - (105 + 90 + 75 + 60 + 45 + 30 + 15) / 60.0);
}

TEST_CASE("a running jump adds 40 px/s, which fades at 0.65 of 400 px/s²") {
  Playground game(plain);
  CHECK(game.play(10, "RIGHT").play(1, "RIGHT+A").vx() == 130);
  CHECK(game.play(6, "RIGHT+A").vx() == 104);
}

TEST_CASE("a fall stops gaining at 160 px/s, and fall_gravity hastens only the fall") {
  Playground game(ledge);
  game.play_until("RIGHT", [&] { return !game.player().on_ground; });
  CHECK(game.play(10, "RIGHT").vy() == 150);
  CHECK(game.play(5, "RIGHT").vy() == 160);

  Playground heavy(plain, "fall_gravity=2");
  CHECK(heavy.play(1, "A").play(8).vy() == 15);
  CHECK(heavy.play(1).vy() == 45);
}

TEST_CASE("a jump works for 0.1 s past a ledge, and no longer") {
  for (const auto& [late, speed] : {std::pair(5, -105.0), {6, 105.0}}) {
    Playground game(ledge);
    game.play_until("RIGHT", [&] { return !game.player().on_ground; });
    CHECK(game.play(late, "RIGHT").play(1, "RIGHT+A").vy() == speed);
  }
}

TEST_CASE("a press just before landing jumps, and a held button does not jump twice") {
  Playground game(plain, "apex_gravity=1");
  const int flight = game.play(1, "A").play_until("-", [&] { return game.player().on_ground; });
  CHECK(game.play(1, "A").play(flight - 5).play(6, "A").vy() == -105);
  CHECK(game.play(120, "A").player().on_ground);
  CHECK(game.play(1).play(1, "A").play(flight - 6).play(7, "A").player().on_ground);
}

TEST_CASE("there are as many air jumps as the key says, until a landing") {
  Playground game(plain, "air_jumps=1 jump_buffer_frames=0");
  CHECK(game.play(12, "A").play(8).play(1, "A").vy() == -105);
  CHECK(game.play(8).play(1, "A").vy() > 0);
  CHECK(game.play(60).play(12, "A").play(8).play(1, "A").vy() == -105);
  CHECK(Playground(plain).play(12, "A").play(8).play(1, "A").vy() > 0);
}

TEST_CASE("a dash is 240 px/s for 0.15 s, in any of eight directions") {
  Playground game(plain);
  CHECK(game.play(9, "B").x() == 20 + 36);
  CHECK(game.play(1, "B").vx() < 160);
  CHECK(Playground(plain).play(9, "UP+B").y() == 8 - 36);

  Playground slanted(plain);
  slanted.play(1, "LEFT+UP+B");
  CHECK(slanted.vx() == slanted.vy());
  CHECK(slanted.vx() == Approx(-240 / std::sqrt(2)).margin(0.02));
}

TEST_CASE("one dash is all that a flight has") {
  Playground game(plain);
  CHECK(game.play(9, "UP+B").play(6).play(1, "RIGHT+B").player().move == Move::free);
  CHECK(game.play(90).play(1, "RIGHT+B").vx() == 240);
}

TEST_CASE("a wall slows a fall to 20 px/s, and a jump leaves it at 130") {
  Playground game(plain);
  game.play(30, "LEFT").play(12, "LEFT+A").play(20, "LEFT");
  CHECK(game.vy() == 20);
  CHECK(game.player().anim == Anim::slide);
  CHECK(game.play(1, "LEFT+A").vx() == 130);
  CHECK(game.vy() == -105);
  CHECK(game.play(9, "LEFT+A").vx() >= 90);
  CHECK(game.play(10, "LEFT+A").vx() < 0);
}

TEST_CASE("each move can be turned off") {
  CHECK(Playground(plain, "dashes=0").play(9, "B").x() == 20);
  CHECK(Playground(plain, "jump_speed=0").play(9, "A").y() == 8);
  CHECK(Playground(plain, "jump_hold_frames=0").play(2, "A").vy() == -90);
  CHECK(Playground(plain, "air_control=0").play(1, "A").play(9, "RIGHT+A").vx() == 0);
  CHECK(Playground(plain, "apex_gravity=1").play(18, "A").vy() == -15);
  Playground game(plain, "wall_slide_speed=0 wall_jump_speed=0");
  CHECK(game.play(30, "LEFT").play(12, "LEFT+A").play(12, "LEFT").vy() == 75);
  CHECK(game.play(1, "LEFT+A").vx() == 0);
}

TEST_CASE("a head that clips a corner by 4 px slips round it") {
  constexpr std::string_view eave = "..#..\n.....\n..1..\n#####\n";
  const auto height_from = [&](int x, std::string_view keys) {
    Playground game(eave, keys);
    game.player().x = x * pixel;
    return 24 - game.play(20, "A").highest;
  };
  CHECK(height_from(24, "") > 26);
  CHECK(height_from(23, "") == 5);
  CHECK(height_from(24, "corner_correction=0") == 5);
}

TEST_CASE("the body's size decides where it fits") {
  constexpr std::string_view tunnel = "....####\n.1......\n########\n";
  CHECK(Playground(tunnel).play(60, "RIGHT").x() == 28);
  CHECK(Playground(tunnel, "body_height=8").play(60, "RIGHT").x() == 60);
  CHECK(Playground(tunnel, "body_width=12").play(60, "RIGHT").x() == 26);
}

constexpr std::string_view loft =
    "......\n"
    "##H###\n"
    "..H...\n"
    "..H...\n"
    "..1...\n"
    "######\n";

TEST_CASE("a ladder is climbed at 45 px/s through a hole, and its top is a floor") {
  Playground game(loft);
  game.player().x += 3 * pixel;
  CHECK(game.play(8, "UP").y() == 40 - 6);
  CHECK(game.play(30).y() == 40 - 6);
  CHECK(game.play(60, "UP").y() == 8);
  CHECK(game.player().on_ground);
  CHECK(game.play(3, "RIGHT").play(10).y() == 8);
  CHECK(game.play(90, "DOWN").y() == 40);
  CHECK(Playground(loft, "climb_speed=0").play(8, "UP").y() == 40);
}

TEST_CASE("a jump lets go of a ladder, though UP is held") {
  Playground game(loft);
  CHECK(game.play(4, "UP").play(3, "UP+A").vy() == -105);
}

TEST_CASE("a 45° slope lifts a walk by as much as it goes, and a gentle one by half") {
  Playground steep("....../##\n...../###\n.1../####\n#########\n");
  steep.play_until("RIGHT", [&] { return steep.x() > 36; });
  const double before = steep.x() + steep.y();
  CHECK(steep.play(5, "RIGHT").x() + steep.y() == Approx(before));
  CHECK(steep.play(60).x() + steep.y() == Approx(before));

  Playground gentle("......([##\n.1..([####\n##########\n");
  gentle.play_until("RIGHT", [&] { return gentle.x() > 36; });
  CHECK(gentle.y() == Approx(16 - (gentle.x() + 4 - 32) / 2).margin(0.001));
}

TEST_CASE("the high side of a slope is a wall") {
  CHECK(Playground(".1.\\..\n######\n").play(60, "RIGHT").x() == 20);
}

}  // namespace
}  // namespace framelock::platformer
