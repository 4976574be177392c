#include <fmt/core.h>

#include <random>
#include <set>

#include "tests/tools/machines/rom/games.h"
#include "third_party/catch2.h"
#include "tools/machines/live_machine.h"

namespace framelock::testing {
namespace {

using Catch::Contains;
using sim::Button;

// In KEYINPUT's order RIGHT is 16, LEFT 32, UP 64 and DOWN 128.
TEST_CASE("four consoles hear each other in multi-player mode, by polling or by interrupt") {
  const std::string mode = GENERATE("A", "B");
  CHECK(outcome(RomGame::link().play(fmt::format(
            "players 4\n1 {0} | {0} | {0} | {0}\n5 RIGHT | LEFT | UP | DOWN\n"
            "expect first == 16 and second == 32 and third == 64 and fourth == 128\n"
            "expect p4.first == 16 and p3.second == 32 and p2.third == 64 and p2.fourth == 128\n"
            "expect seat == 0 and p2.seat == 1 and p3.seat == 2 and p4.seat == 3",
            mode))) == "sound");
}

TEST_CASE("a parent that only polls the ready bit sees a child that joins late") {
  CHECK(outcome(RomGame::link().play(
            "players 2\n1 A | -\n30 - | -\nexpect transfers == 0\n1 - | A\n5 - | UP\n"
            "expect second == 64 and third == 65535")) == "sound");
}

TEST_CASE("normal mode swaps 32 bits or 8, whichever console has the clock") {
  const RomGame game = RomGame::link();
  const std::string opening = GENERATE("L{0} | R{0}", "R{0} | L{0}");
  const auto play = [&](std::string_view size, std::uint32_t high) {
    return outcome(game.play(fmt::format(
        "players 2\n1 {}\n5 RIGHT | UP\nexpect first == {} and p2.first == {} and transfers == 5",
        fmt::format(fmt::runtime(opening), size), high + 64, high + 16)));
  };
  CHECK(play("", 0xABCD'0000) == "sound");
  CHECK(play("+START", 0) == "sound");
}

TEST_CASE("a mode that the cable cannot carry is named") {
  CHECK_THAT(outcome(RomGame::link().play("players 2\n9 - | SELECT")),
             Contains("console 2") && Contains("UART"));
}

TEST_CASE("the cable loses the share of transfers that it is told to, the same ones each time") {
  const RomGame game = RomGame::link();
  const std::string lines = "players 2\n1 B | B\n1000 UP | DOWN\n";
  CHECK(outcome(game.play(lines + "expect errors == 0 and transfers >= 499")) == "sound");
  // A quarter of 500, within three standard deviations.
  const std::string lossy = lines + "expect errors > 95 and errors < 155 and p2.errors > 95";
  CHECK(game.rows(lossy, {"cable.drop_percent=25"}) == game.rows(lossy, {"cable.drop_percent=25"}));
}

TEST_CASE("set and wait work on linked consoles") {
  CHECK(outcome(RomGame::link().play("players 2\n1 B | B\nset p2.transfers = 1000\n"
                                     "wait p2.transfers == 1010\nexpect transfers == 10")) ==
        "sound");
}

struct Opening {
  std::string line;
  int players;
};

std::vector<sim::Pads> random_pads(std::size_t frames) {
  std::minstd_rand dice(7);  // NOLINT(cert-msc32-c,cert-msc51-cpp,bugprone-random-generator-seed)
  std::vector<sim::Pads> all(frames);
  for (sim::Pads& pads : all) {
    for (sim::Pad& pad : pads) pad.bits = dice() % 16 << 4;
  }
  return all;
}

machines::GamePointer opened(const RomGame& game, const Opening& opening) {
  game.scratch.write("game.toml", "setup = 'setup.replay'\n" + game.scratch.read("game.toml"));
  game.scratch.write("setup.replay", opening.line);
  return game
      .load(fmt::format("players {}\nwait errors == 0", opening.players), {"cable.drop_percent=10"})
      .game;
}

// With B, a transfer is under way at the end of every second frame.
TEST_CASE("linked consoles go on from a snapshot of any frame as if they had never stopped") {
  const Opening opening = GENERATE(Opening{"1 A", 2}, Opening{"1 B", 3}, Opening{"1 R | L", 2});
  CAPTURE(opening.line);
  const RomGame game = RomGame::link();
  machines::Playhead playhead(opened(game, opening));
  const auto straight = playhead.machine().as<machines::Display>()->go_live();
  const auto interrupted = playhead.machine().as<machines::Display>()->go_live();
  const auto run = [&](machines::LiveMachine& machine, const sim::Pads& pads) {
    machines::InputTrack track(machine.consoles().size());
    machine.stop_drawing();
    machine.run_frame(track, pads);
  };
  int frames_that_differ = 0;
  std::set<std::uint32_t> hashes;
  for (const sim::Pads& pads : random_pads(200)) {
    machines::Bytes snapshot;
    interrupted->consoles().save(snapshot);
    run(*interrupted, {sim::Pad{}.with(Button::up), sim::Pad{}.with(Button::left)});
    emulator::ByteView rest = snapshot;
    interrupted->consoles().load(rest);
    run(*interrupted, pads);
    run(*straight, pads);
    for (std::size_t seat = 0; seat < straight->consoles().size(); ++seat) {
      frames_that_differ +=
          straight->consoles()[seat].checksum() != interrupted->consoles()[seat].checksum() ? 1 : 0;
    }
    hashes.insert(straight->consoles()[0].checksum());
  }
  CHECK(frames_that_differ == 0);
  CHECK(hashes.size() == 200);
}

TEST_CASE("each linked console takes one tick in a video frame, and is no different for waiting") {
  const auto switch_on = [] {
    return machines::Loader()
        .open_consoles({.player_count = 4, .game_path = "tests/tools/gba/emulator/stress.gba"})
        ->switch_on({})
        ->as<machines::Display>()
        ->go_live();
  };
  const auto patient = switch_on();
  const auto hasty = switch_on();
  hasty->consoles().allow_early_ticks(true);
  // This ROM is often busy as a frame ends, and its buttons put each console at another
  // instruction.
  machines::InputTrack track(4);
  for (std::uint16_t tick = 0; tick < 50; ++tick) {
    for (std::size_t seat = 0; seat < 4; ++seat) {
      track.take(
          seat, tick,
          {static_cast<std::uint16_t>(tick < 2 ? 0 : (7 * std::size_t{tick} + 100 * seat) % 1024)});
    }
  }
  int early_ticks = 0;
  for (std::uint32_t frame = 1; frame <= 40; ++frame) {
    patient->run_frame(track, {});
    hasty->run_frame(track, {});
    for (std::size_t seat = 0; seat < 4; ++seat) {
      REQUIRE(patient->ticks(seat) == frame);
      const bool was_early = hasty->ticks(seat) > frame;
      early_ticks += was_early ? 1 : 0;
      if (!was_early)
        CHECK(patient->consoles()[seat].checksum() == hasty->consoles()[seat].checksum());
    }
  }
  CHECK(early_ticks > 0);
}

TEST_CASE("each linked console's screen is that of its own row") {
  const RomGame game = RomGame::walker();
  const machines::Playable playable = game.load("players 2\n5 - | L\n9 RIGHT | LEFT");
  machines::Playhead playhead(playable.game, playable.replay.for_each_step);
  playhead.play({5, {sim::Pad{}, sim::Pad{}.with(Button::l)}});
  playhead.play({4, {sim::Pad{}.with(Button::right), sim::Pad{}.with(Button::left)}});
  // The sky's red is x.
  const auto red = [&](std::size_t seat) {
    return (playhead.machine().as<machines::Display>()->screen(seat).pixels.back() & 0xFF) >> 3;
  };
  CHECK(red(0) == 22);
  CHECK(red(1) == 10);
}

TEST_CASE("a console that is ticks ahead of another still takes its own column") {
  // Console 1 reads its keys on every frame, and console 2 loses two frames with each L.
  const RomGame game = RomGame::walker();
  const std::string lines =
      "players 2\n20 - | L\n4 RIGHT | LEFT\n1 A | -\nwait y == 100\n"
      "set x = 50\n2 LEFT | RIGHT\nexpect x == 47 and p2.x == 13\n"
      "expect lag_frames == 0 and p2.lag_frames == 40";
  const verify::Playthrough playthrough = game.play(lines);
  CHECK(outcome(playthrough) == "sound");
  CHECK(playthrough.frames == 20 + 4 + 31 + 2);
}

TEST_CASE(
    "linked rows are the same whether or not the inputs were foreseen, and after going back") {
  const RomGame game = RomGame::link();
  const machines::GamePointer linked = opened(game, {"1 B", 2});
  std::vector<formats::Step> steps;
  for (const sim::Pads& pads : random_pads(40)) steps.emplace_back(formats::Hold{1, pads});
  machines::Playhead told(linked, formats::source_of(steps));
  machines::Playhead untold(linked);
  const formats::Subject sum{1, told.columns().index_of("sum")};
  for (const formats::Step& step : steps) {
    const machines::Bookmark mark = untold.bookmark();
    untold.play({2, {}});
    untold.go_to(mark);
    for (machines::Playhead* each : {&told, &untold}) each->perform(step, "");
    REQUIRE(told.text(sum) == untold.text(sum));
  }
  CHECK(told.text(sum) != "0");
}

}  // namespace
}  // namespace framelock::testing
