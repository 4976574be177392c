#include <fmt/core.h>

#include <cstdlib>
#include <ctime>

#include "tests/tools/machines/rom/games.h"
#include "third_party/catch2.h"
#include "tools/verify/import/import.h"

namespace framelock::testing {
namespace {

using Catch::Contains;

constexpr std::string_view walk_and_jump = "4 RIGHT\n1 A\n35 -";
constexpr std::string_view more_watches =
    "mode = 'current->mode'\nsteps = 'main::diary.steps'\nhalf = 'main::diary.half_steps'";

// From school mechanics: 1.5 px a tick across, and a jump of 4 px a tick that loses a quarter of
// one.
std::string rows_of_walk_and_jump() {
  std::string rows;
  for (int frame = 1; frame <= 40; ++frame) {
    const int steps = std::min(frame, 4);
    const int flown = std::clamp(frame - 4, 0, 31);
    rows += fmt::format("{},1,{},{},{},{},{},{}\n", frame,
                        frame <= 4   ? "RIGHT"
                        : frame == 5 ? "A"
                                     : "-",
                        16 + 1.5 * steps, 100 - 4.0 * flown + flown * (flown + 1) / 8.0,
                        flown % 31 == 0 ? "STANDING" : "JUMPING", steps, steps / 2.0);
  }
  return rows;
}

TEST_CASE("every build gives the same rows, at a read of the keys and at a call") {
  const std::string build = GENERATE("O0", "O2", "lto", "slow");
  const std::string tick = GENERATE("keys", "keys-once", "call end_tick");
  CAPTURE(build, tick);
  CHECK(RomGame::walker(build, "tick = '" + tick + "'", more_watches).rows(walk_and_jump) ==
        rows_of_walk_and_jump());
}

TEST_CASE("a game that keeps up gives those rows by the video frame too") {
  CHECK(RomGame::walker("O2", "tick = 'frame'", more_watches).rows(walk_and_jump) ==
        rows_of_walk_and_jump());
}

TEST_CASE("a game that reads its keys three times has three ticks a frame, or with keys-once one") {
  CHECK(RomGame::walker("odd", "tick = 'keys-once'", more_watches).rows(walk_and_jump) ==
        rows_of_walk_and_jump());
  const RomGame thrice = RomGame::walker("odd");
  thrice.scratch.write("setup.replay", "3 START\n");
  CHECK(outcome(thrice.play("12 RIGHT\nexpect x == 22")) == "sound");
}

TEST_CASE("a value behind a null pointer is a dash, and one that is never read draws a warning") {
  const RomGame game = RomGame::walker("O2", "", "mode = 'current->mode'");
  game.scratch.write("setup.replay", "");
  CHECK(game.rows("1 -\n1 START") == "1,1,-,0,0,-\n2,1,START,16,100,STANDING\n");
  CHECK(game.play("1 -\n1 START").warnings.empty());
  CHECK_THAT(game.play("3 -").warnings.at(0), Contains("mode could not be read on any frame"));
  CHECK_THAT(game.error("set mode = JUMPING\n1 -"), Contains("mode cannot be set now"));
}

TEST_CASE("set writes a global or a local, and wait plays until the landing") {
  const RomGame game = RomGame::walker("O2", "", more_watches);
  CHECK(game.rows("set x = 120\nset steps = 10\n1 LEFT") == "1,1,LEFT,118.5,100,STANDING,11,5.5\n");
  CHECK(game.play("1 A\nwait mode == STANDING").frames == 31);
}

TEST_CASE("lag counts the video frames that ticks overran since the trace began") {
  const RomGame game = RomGame::walker("slow");
  CHECK(outcome(game.play("9 -\nexpect lag_frames == 0\n3 L\nexpect lag_frames == 6")) == "sound");
  CHECK(outcome(game.play("3 L\ntrace from here\n1 L\nexpect lag_frames == 2")) == "sound");
}

TEST_CASE("keys change a volatile constant and a variable that the game sets up late") {
  const std::string build = GENERATE("O0", "O2", "lto");
  const RomGame game =
      RomGame::walker(build, "",
                      "[keys]\ngravity = { path = 'tuning.gravity', scale = 256 }\n"
                      "jump = { path = 'jump_speed', scale = 256 }");
  CHECK(game.rows("1 A", {"game.gravity=0.5", "game.jump=6"}) == "1,1,A,16,94.5\n");
  CHECK(game.play("60 A", {"game.gravity=0.5"}).warnings.empty());
  using Values = std::vector<std::pair<std::string, std::string>>;
  CHECK(game.load("1 -", {"game.jump=6"}).provenance().values ==
        Values{{"gravity", "0.25"}, {"jump", "6"}});
}

TEST_CASE("a key in ROM is changed for its own game alone") {
  const RomGame game = RomGame::walker("O2", "",
                                       "mark = { address = 0x080000B2, type = 'u8' }\n[keys]\n"
                                       "mark = { address = 0x080000B2, type = 'u8' }");
  const machines::GamePointer plain = game.load("1 -").game;
  const formats::Override change = formats::Override::parse("game.mark=7");
  const auto mark_of = [](const machines::GamePointer& each) {
    const machines::Playhead playhead(each);
    return playhead.text({0, playhead.columns().index_of("mark")});
  };
  const machines::GamePointer changed = plain->with({&change, 1});
  CHECK(mark_of(changed) == "7");
  CHECK(mark_of(changed) == "7");
  CHECK(mark_of(plain) == "150");
}

TEST_CASE("a key that the game keeps overwriting draws a warning") {
  const RomGame game = RomGame::walker("O2", "", "[keys]\nvy = 'hero.vy'");
  CHECK_THAT(game.play("60 -", {"game.vy=5"}).warnings.at(0), Contains("keeps overwriting"));
}

TEST_CASE("a crash or a hang names the function and brings the last debug prints") {
  const std::string build = GENERATE("O0", "O2", "lto");
  const RomGame game = RomGame::walker(build);
  const verify::Playthrough null_call = game.play("2 -\n1 R");
  CHECK_THAT(outcome(null_call), Contains("frame 3: ") && Contains("crashed in misbehave") &&
                                     Contains("jumped to 0x00000000"));
  CHECK(null_call.fault->log == std::vector<std::string>{"calling the shoulder"});
  CHECK_THAT(outcome(game.play("1 UP")), Contains("crashed in misbehave") && Contains("undefined"));
  const verify::Playthrough hang = game.play("1 SELECT");
  CHECK_THAT(outcome(hang), Contains("no tick for 600 video frames") && Contains("sulk"));
  CHECK(hang.fault->log == std::vector<std::string>{"sulking"});
}

TEST_CASE("the clock starts at the same time in every zone") {
  const std::string zone = GENERATE("UTC0", "AAA-13", "BBB8CCC,M3.2.0,M11.1.0");
  setenv("TZ", zone.c_str(), 1);
  tzset();
  const RomGame game =
      RomGame::walker("O2", "",
                      "year = 'clock_time[0]'\nday = 'clock_time[2]'\nhour = 'clock_time[4]'\n"
                      "second = 'clock_time[6]'");
  // 0x20 is the year in BCD.
  CHECK(outcome(game.play(
            "180 -\n1 B\nexpect year == 32 and day == 1 and hour == 0 and second == 3")) ==
        "sound");
  unsetenv("TZ");
  tzset();
}

TEST_CASE("save RAM starts blank or from the file, which is never written") {
  const std::string watch = "visits = 'visits'";
  CHECK(outcome(RomGame::walker("O2", "", watch).play("1 B\nexpect visits == 255")) == "sound");
  const RomGame game = RomGame::walker("O2", "save = 'start.sav'", watch);
  game.scratch.write("start.sav", "\7");
  machines::Playhead playhead(game.load("1 -").game);
  const machines::Bookmark before_any_access = playhead.bookmark();
  const auto visits_after = [&](sim::Button button) {
    playhead.play({1, {sim::Pad{}.with(button)}});
    return playhead.read({0, playhead.columns().index_of("visits")}).raw;
  };
  for (int round = 0; round < 2; ++round) {
    playhead.go_to(before_any_access);
    CHECK(visits_after(sim::Button::b) == 7);
    const machines::Bookmark before_saving = playhead.bookmark();
    CHECK(visits_after(sim::Button::down) == 8);
    playhead.go_to(before_saving);
    CHECK(visits_after(sim::Button::b) == 7);
    CHECK(visits_after(sim::Button::down) == 8);
    CHECK(visits_after(sim::Button::b) == 8);
  }
  CHECK(game.scratch.read("start.sav") == "\7");
}

TEST_CASE("a snapshot is small, and any machine of the game goes on from it") {
  const auto game = RomGame::walker().load("1 -").game;
  machines::Playhead first(game);
  first.play({10, {sim::Pad{}.with(sim::Button::right)}});
  const machines::Bookmark mark = first.bookmark();
  CHECK(mark.snapshot.size() < 8000);
  machines::Playhead second(game);
  second.go_to(mark);
  second.play({2, {sim::Pad{}.with(sim::Button::left)}});
  CHECK(second.text({0, *second.columns().x}) == "28");
}

TEST_CASE("the screen is the game's own, and looking at it changes nothing") {
  machines::Playhead playhead(RomGame::walker().load("1 -").game);
  playhead.play({10, {sim::Pad{}.with(sim::Button::right)}});
  const auto screen = playhead.machine().as<machines::Display>()->screen(0);
  // x is 31, which is the sky's red.
  CHECK((screen.pixels.at(120 + 80 * 240) & 0xFF'FFFF) == 0xFF);
  playhead.play({1, {}});
  CHECK(playhead.text({0, *playhead.columns().x}) == "31");
}

TEST_CASE("a movie's video frames become ticks") {
  const sim::Pads start{sim::Pad{}.with(sim::Button::start)};
  const sim::Pads lag{sim::Pad{}.with(sim::Button::l)};
  const auto ticks =
      importer::ticks_of_movie(*RomGame::walker().load("1 -").game,
                               std::vector<formats::Hold>{{3, {}}, {1, start}, {30, lag}});
  CHECK(ticks.back().pads == lag);
  CHECK(ticks.back().frames == 10);
}

TEST_CASE("a mistake in a game file names its line, its cause and the remedy") {
  const auto error = [](std::string_view head, std::string_view tail = "") {
    return RomGame::walker("O2", head, tail).error();
  };
  CHECK_THAT(error("", "z = 'heor.pos.x'"), Contains("game.toml:7:") && Contains("hero"));
  CHECK_THAT(error("", "z = 'clock_time[7]'"), Contains("game.toml:7:") && Contains("7"));
  CHECK_THAT(error("tick = 'call fall'"), Contains("game.toml:3:") && Contains("inlined"));
  CHECK_THAT(error("tick = 'kyes'"), Contains("game.toml:3:") && Contains("keys"));
  CHECK_THAT(error("tick = 'call'"), Contains("call FUNCTION"));
  CHECK_THAT(error("", "[keys]\nwalk = 'walk_speed'"),
             Contains("game.toml:8:") && Contains("volatile"));
  CHECK_THAT(error("", "lag_frames = 'visits'"), Contains("lag_frames"));
  CHECK_THAT(error("save = 'none.sav'"), Contains("game.toml:3:") && Contains("none.sav"));
  CHECK_THAT(RomGame::walker("O2", "", "jump = { address = 0x080000B2, type = 'u8' }")
                 .error("set jump = 1\n1 -"),
             Contains("[keys]"));
}

TEST_CASE("a .gba plays by address, or by name beside the ELF that it was made from") {
  const RomGame game = RomGame::walker();
  const auto with = [&](std::string_view lines) -> const RomGame& {
    game.scratch.write("game.toml",
                       fmt::format("rom = '{}'\n{}", path_of_build("walker-O2.gba"), lines));
    return game;
  };
  const std::string by_name = "\n[watch]\nx = 'hero.pos.x'";
  CHECK(with("elf = '" + path_of_build("walker-O2.elf") + "'" + by_name).rows("1 START") ==
        "1,1,START,4096\n");
  CHECK(with("[watch]\nfirst = { address = 0x080000B2, type = 'u8' }").rows("1 -") ==
        "1,1,-,150\n");
  CHECK_THAT(with(by_name).error(), Contains("needs the game's ELF"));
  CHECK_THAT(with("elf = '" + path_of_build("walker-O0.elf") + "'").error(),
             Contains("game.toml:2:") && Contains("walker-O2.gba"));
  game.scratch.write("game.toml", "rom = 'setup.replay'");
  CHECK_THAT(game.error(), Contains("neither an ELF nor a GBA ROM"));
}

}  // namespace
}  // namespace framelock::testing
