#include "tests/tools/machines/rom/games.h"
#include "third_party/catch2.h"
#include "tools/base/file.h"
#include "tools/maps/load_level.h"
#include "tools/play/play_session.h"

namespace framelock::testing {
namespace {

const sim::Pads right{sim::Pad{}.with(sim::Button::right)};
const sim::Pads left{sim::Pad{}.with(sim::Button::left)};

void run(play::ReplayPlayer& theatre, int frames, const sim::Pads& held) {
  for (int frame = 0; frame < frames; ++frame) theatre.run_frame(held);
}

std::string steps_of(const play::PlaySession& showing, const Scratch& scratch) {
  showing.take_so_far().value().draft.save(scratch / "out.replay", maps::load_level);
  const std::string text = scratch.read("out.replay");
  return text.substr(text.find("\n\n") + 2);
}

TEST_CASE("a recording starts after the set-up, and holds ticks and not video frames") {
  const RomGame game = RomGame::walker("slow");
  play::PlaySession showing({.game = game.scratch / "game.toml"});
  run(showing.theatre(), 4, right);
  run(showing.theatre(), 9, {sim::Pad{}.with(sim::Button::l)});
  run(showing.theatre(), 1, left);
  CHECK(steps_of(showing, game.scratch) == "4 RIGHT\n3 L\n1 LEFT\n");
}

TEST_CASE("play that is rewound and played over is kept as a backup") {
  const RomGame game = RomGame::walker();
  play::PlaySession showing({.game = game.scratch / "game.toml"});
  showing.recording_file().open(game.scratch / "run.replay");
  run(showing.theatre(), 30, right);
  showing.take_over();
  showing.theatre().seek(10);
  showing.take_over();
  run(showing.theatre(), 5, left);
  showing.recording_file().finish(showing.take_so_far());
  CHECK_THAT(game.scratch.read("run.replay"), Catch::EndsWith("\n10 RIGHT\n5 LEFT\n"));
  CHECK_THAT(game.scratch.read("run.replay.~1~"), Catch::EndsWith("\n30 RIGHT\n"));
  CHECK_FALSE(exists(game.scratch / "run.replay.~2~"));
}

TEST_CASE("each linked console takes one tick in a video frame, and is no different for waiting") {
  const auto switch_on = [] {
    return machines::Loader()
        .open_consoles({.player_count = 4, .game_path = "tests/tools/gba/emulator/stress.gba"})
        ->switch_on({})
        ->go_live();
  };
  const auto consoles = switch_on();
  const auto hasty = switch_on();
  hasty->allow_early_ticks();
  // This ROM is often busy as a frame ends, and its buttons put each console at another
  // instruction.
  const auto keypad = [](std::size_t seat, std::size_t tick) {
    return sim::Pad{static_cast<std::uint16_t>(tick < 2 ? 0 : (7 * tick + 100 * seat) % 1024)};
  };
  int early_ticks = 0;
  for (std::uint32_t frame = 1; frame <= 40; ++frame) {
    consoles->run_frame(keypad);
    hasty->run_frame(keypad);
    for (std::size_t seat = 0; seat < consoles->seats(); ++seat) {
      REQUIRE(consoles->ticks(seat) == frame);
      const bool was_early = hasty->ticks(seat) > frame;
      early_ticks += was_early ? 1 : 0;
      if (!was_early) CHECK(consoles->hash(seat) == hasty->hash(seat));
    }
  }
  CHECK(early_ticks > 0);
}

TEST_CASE("seeking back or forth gives the console that playing straight there gives") {
  const RomGame game = RomGame::walker();
  game.load("100 RIGHT\nset x = 5\n1 A\nwait y == 100\n100 LEFT");
  play::PlaySession showing({.replay = game.scratch / "test.replay"});
  play::ReplayPlayer& theatre = showing.theatre();
  REQUIRE(theatre.tape().length() == 231);
  std::vector<std::uint32_t> hashes{0};
  while (!theatre.is_at_end()) {
    theatre.run_frame({});
    hashes.push_back(theatre.machine().hash(0));
  }
  for (const std::uint32_t tick : {200, 1, 101, 100, 231, 60, 61, 10}) {
    theatre.seek(tick);
    CHECK(theatre.ticks() == tick);
    CHECK(theatre.machine().hash(0) == hashes.at(tick));
  }
  // The sky's red follows x, which was 29.5 when this frame's tick began.
  CHECK((theatre.machine().picture(0)[0] & 0xF8) == 29 << 3);
}

TEST_CASE("taking over keeps what came before, with its set lines, and drops the rest") {
  const RomGame game = RomGame::walker();
  game.load("2 -\ntrace from here\n3 RIGHT\nset x = 5\n50 RIGHT\nset x = 9\n50 A\nexpect x == 9");
  play::PlaySession showing({.replay = game.scratch / "test.replay"});
  showing.theatre().seek(100);
  showing.theatre().seek(15);
  showing.theatre().take_over();
  run(showing.theatre(), 70, left);
  CHECK(steps_of(showing, game.scratch) ==
        "2 -\ntrace from here\n3 RIGHT\nset x = 5\n10 RIGHT\n70 LEFT\n");
}

TEST_CASE("a crash stops the theatre until it goes back") {
  const RomGame game = RomGame::walker();
  game.load("50 RIGHT\n1 R\n50 -");
  play::PlaySession showing({.replay = game.scratch / "test.replay"});
  showing.theatre().seek(90);
  CHECK(showing.theatre().fault());
  CHECK(showing.theatre().ticks() == 51);
  showing.theatre().seek(50);
  CHECK_FALSE(showing.theatre().fault());
}

TEST_CASE("a rebuilt ELF is noticed, and half of one leaves the game playing") {
  const RomGame game = RomGame::walker();
  const std::string elf = read_file(path_of_build("walker-O2.elf"), 1 << 20);
  game.scratch.write("game.elf", elf);
  game.scratch.write("game.toml", "rom = 'game.elf'");
  play::PlaySession showing({.game = game.scratch / "game.toml"});
  run(showing.theatre(), 9, right);
  CHECK_FALSE(showing.files_changed());
  game.scratch.write("game.elf", elf.substr(0, elf.size() / 2));
  CHECK(showing.files_changed());
  CHECK_THAT(showing.reload().value_or(""), Catch::Contains("game.elf"));
  CHECK(showing.theatre().ticks() == 9);
  game.scratch.write("game.elf", elf);
  CHECK(showing.files_changed());
  CHECK_FALSE(showing.reload());
  CHECK(showing.theatre().ticks() == 0);
}

TEST_CASE("a replay of the built-in physics is taken over in the ROM, alone or linked") {
  const bool is_linked = GENERATE(false, true);
  const Scratch scratch;
  scratch.write("room.level", "....................\n.1.2................\n####################\n");
  const std::string other = is_linked ? " | A" : "";
  play::PlaySession showing(
      {.replay = scratch.write("in.replay", std::string("level room.level\ntuning friction\n") +
                                                (is_linked ? "players 2\n" : "") + "90 RIGHT" +
                                                other + "\n")});
  showing.theatre().seek(80);
  showing.theatre().seek(40);
  showing.theatre().take_over();
  run(showing.theatre(), 20, left);
  CHECK_THAT(steps_of(showing, scratch),
             Catch::StartsWith("40 RIGHT" + other + "\n") &&
                 Catch::Contains(is_linked ? " LEFT | -\n" : "20 LEFT\n"));
}

}  // namespace
}  // namespace framelock::testing
