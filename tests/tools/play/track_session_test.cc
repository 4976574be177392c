// Sessions of a user's ROM or of a replay.

#include "tests/tools/machines/rom/games.h"
#include "tests/tools/play/local_play.h"
#include "third_party/catch2.h"
#include "tools/base/file.h"

namespace framelock::testing {
namespace {

using play::Request;

struct TrackPlay : LocalPlay<play::TrackFiles, play::TrackOptions> {
  explicit TrackPlay(const play::TrackFiles::Names& names) : LocalPlay(play::TrackFiles(names)) {}

  // Gets there with the requests that a user has, and leaves the session frozen.
  void seek(std::uint32_t tick) {
    if (!is_frozen) toggle_freeze();
    while (timeline().destination() < tick) session.request(Request::skip_on);
    while (timeline().destination() >= tick + 60) session.request(Request::skip_back);
    while (timeline().destination() > tick) session.request(Request::step_back);
    hold(1);
  }

  void toggle_freeze() {
    session.request(Request::freeze);
    is_frozen = !is_frozen;
  }

  bool is_frozen = false;
};

TEST_CASE("a recording starts after the set-up, and holds ticks and not video frames") {
  const RomGame game = RomGame::walker("slow");
  TrackPlay play({.game = game.scratch / "game.toml"});
  play.hold(4, "RIGHT");
  play.hold(9, "L");
  play.hold(1, "LEFT");
  CHECK(steps_of(play.take(), game.scratch) == "4 RIGHT\n3 L\n1 LEFT\n");
}

TEST_CASE("play that is rewound and played over is kept as a take of its own") {
  const RomGame game = RomGame::walker();
  TrackPlay play({.game = game.scratch / "game.toml"});
  play.hold(30, "RIGHT");
  play.seek(10);
  play.toggle_freeze();
  play.hold(5, "LEFT");
  play.session.finish();
  REQUIRE(play.environment.takes.size() == 2);
  CHECK(steps_of(play.environment.takes[0], game.scratch) == "30 RIGHT\n");
  CHECK(steps_of(play.environment.takes[1], game.scratch) == "10 RIGHT\n5 LEFT\n");
}

TEST_CASE("seeking back or forth gives the console that playing straight there gives") {
  const RomGame game = RomGame::walker();
  game.load("100 RIGHT\nset x = 5\n1 A\nwait y == 100\n100 LEFT");
  TrackPlay play({.replay = game.scratch / "test.replay"});
  REQUIRE(play.session.recorder().track().length() == 231);
  std::vector<std::uint32_t> hashes{0};
  while (hashes.size() <= 231) {
    play.hold(1);
    hashes.push_back(play.consoles()[0].checksum());
  }
  CHECK(play.session.title() == "framelock: ended at frame 231");
  for (const std::uint32_t tick : {200, 1, 101, 100, 231, 60, 61, 10}) {
    play.seek(tick);
    CHECK(play.timeline().ticks() == tick);
    CHECK(play.consoles()[0].checksum() == hashes.at(tick));
  }
  // The sky's red follows x, which was 29.5 when this frame's tick began.
  CHECK((play.session.picture(0)[0] & 0xF8) == 29 << 3);
}

TEST_CASE("a long seek is spread over several updates") {
  const RomGame game = RomGame::walker();
  game.load("2500 -");
  TrackPlay play({.replay = game.scratch / "test.replay"});
  play.session.request(Request::to_end);
  play.hold(1);
  CHECK(play.session.title() == "framelock: seeking");
  play.hold(2);
  CHECK(play.session.title() == "framelock: ended at frame 2500");
}

TEST_CASE("taking over keeps what came before, with its set lines, and drops the rest") {
  const RomGame game = RomGame::walker();
  game.load("2 -\ntrace from here\n3 RIGHT\nset x = 5\n50 RIGHT\nset x = 9\n50 A\nexpect x == 9");
  TrackPlay play({.replay = game.scratch / "test.replay"});
  play.seek(100);
  play.seek(15);
  play.toggle_freeze();
  play.hold(70, "LEFT");
  CHECK(steps_of(play.take(), game.scratch) ==
        "2 -\ntrace from here\n3 RIGHT\nset x = 5\n10 RIGHT\n70 LEFT\n");
}

TEST_CASE("a crash is told once, and stops play until the user goes back") {
  const RomGame game = RomGame::walker();
  game.load("50 RIGHT\n1 R\n50 -");
  TrackPlay play({.replay = game.scratch / "test.replay"});
  play.seek(90);
  play.hold(3);
  CHECK(play.session.title() == "framelock: crashed at frame 51");
  const std::string& lines = play.environment.lines;
  CHECK_THAT(lines, Catch::StartsWith("frame 51: "));
  CHECK(lines.rfind("frame 51: ") == 0);
  play.seek(50);
  CHECK(play.session.title() == "framelock: frozen at frame 50 of 101");
}

TEST_CASE("a rebuilt ELF is noticed, and half of one leaves the game playing") {
  const RomGame game = RomGame::walker();
  const std::string elf = read_file(path_of_build("walker-O2.elf"), 1 << 20);
  game.scratch.write("game.elf", elf);
  game.scratch.write("game.toml", "rom = 'game.elf'");
  TrackPlay play({.game = game.scratch / "game.toml"});
  play.hold(9, "RIGHT");
  play.toggle_freeze();
  play.wait_for_reload();
  CHECK(play.environment.lines.empty());

  game.scratch.write("game.elf", elf.substr(0, elf.size() / 2));
  play.wait_for_reload();
  CHECK_THAT(play.environment.lines, Catch::Contains("game.elf"));
  CHECK(play.timeline().ticks() == 9);

  game.scratch.write("game.elf", elf);
  play.wait_for_reload();
  CHECK_THAT(play.environment.lines, Catch::EndsWith("restarted\n"));
  CHECK(play.timeline().ticks() == 0);
}

TEST_CASE("a replay of the built-in physics is taken over in the ROM, alone or linked") {
  const bool is_linked = GENERATE(false, true);
  const Scratch scratch;
  scratch.write("room.level", "....................\n.1.2................\n####################\n");
  const std::string other = is_linked ? " | A" : "";
  TrackPlay play(
      {.replay = scratch.write("in.replay", std::string("level room.level\ntuning friction\n") +
                                                (is_linked ? "players 2\n" : "") + "90 RIGHT" +
                                                other + "\n")});
  play.seek(80);
  play.seek(40);
  play.toggle_freeze();
  play.hold(20, "LEFT");
  CHECK_THAT(steps_of(play.take(), scratch),
             Catch::StartsWith("40 RIGHT" + other + "\n") &&
                 Catch::Contains(is_linked ? " LEFT | -\n" : "20 LEFT\n"));
}

}  // namespace
}  // namespace framelock::testing
