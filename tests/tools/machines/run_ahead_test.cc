// A worker plays frames before they are asked for. No order of calls may show that.

// Catch2 must come first.
#include "third_party/catch2.h"

#include <random>
#include <vector>

#include "tests/support/scratch.h"
#include "tools/machines/loader/loader.h"
#include "tools/machines/playhead.h"

namespace framelock::testing {
namespace {

using formats::Hold;
using machines::Playhead;
using sim::Button;

constexpr std::size_t x_column = formats::first_game_column;
constexpr std::size_t presses_column = x_column + 3;
constexpr std::size_t clock_column = x_column + 4;
constexpr int crashes = 1;  // the values of counter.c's key `mishap`
constexpr int uses_global = 9;

// What counter.c does, worked out apart from it.
struct Model {
  void step(sim::Pad pad) {
    ++clock;
    x += std::int64_t{pad.direction()} * 384 * 256;
    if (pad.held(Button::a) && !last.held(Button::a)) ++presses;
    if (pad.held(Button::b)) x += ++global;
    last = pad;
  }

  void check(const Playhead& playhead) const {
    REQUIRE(playhead.read({0, x_column}).raw == x);
    REQUIRE(playhead.read({0, presses_column}).raw == presses);
    REQUIRE(playhead.read({0, clock_column}).raw == clock);
    REQUIRE(playhead.pose().x == x / 256);
  }

  std::int64_t x = 0, clock = 0, global = 0;
  std::int8_t presses = 0;
  sim::Pad last;
};

machines::GamePointer counter(int crash_kind) {
  const Scratch scratch;
  std::filesystem::copy_file("tests/tools/machines/libcounter.so", scratch / "libcounter.so");
  const auto file = scratch.write(
      "game.toml", "core = \"libcounter.so\"\n[keys]\nmishap = " + std::to_string(crash_kind));
  return machines::Loader().open({.game_path = file});
}

class Dice {
 public:
  explicit Dice(unsigned seed) : engine_(seed) {}

  std::uint32_t roll(std::uint32_t sides) { return engine_() % sides; }
  sim::Pad pad() { return {static_cast<std::uint16_t>(roll(64))}; }

  std::vector<Hold> holds(std::uint32_t most) {
    std::vector<Hold> all(1 + roll(most));
    for (Hold& hold : all) hold = {1 + roll(roll(20) == 0 ? 900 : 9), {pad()}};
    return all;
  }

 private:
  std::minstd_rand engine_;
};

TEST_CASE("a core's rows are right however a tool stops, saves, loads and writes") {
  const machines::GamePointer game = counter(uses_global);
  Dice dice(GENERATE(range(1U, 9U)));
  Playhead playhead(game);
  Model model;
  std::vector<std::pair<machines::Bookmark, Model>> marks{{playhead.bookmark(), model}};
  for (int turn = 0; turn < 100; ++turn) {
    const std::vector<Hold> holds = dice.holds(8);
    if (dice.roll(2) == 0) playhead.machine().as<machines::Lookahead>()->announce(holds);
    playhead.play(holds, [&] {
      model.step(playhead.pads()[0]);
      model.check(playhead);
      if (dice.roll(40) == 0) marks.emplace_back(playhead.bookmark(), model);
      if (dice.roll(40) == 0) playhead.machine().write(0, x_column, model.x = dice.roll(1000));
      return dice.roll(60) != 0;
    });
    if (dice.roll(4) == 0) {
      playhead = Playhead(game);
      model = {};
    }
    if (dice.roll(2) == 0) {
      const auto& [mark, then] = marks[dice.roll(marks.size())];
      playhead.go_to(mark);
      model = then;
    }
    model.check(playhead);
  }
}

TEST_CASE("a crash in a frame that is never asked for is no fault") {
  Playhead playhead(counter(crashes));
  const std::vector<Hold> holds{{5, {}}, {1, {sim::Pad{}.with(Button::b)}}};
  playhead.play(holds, [&] { return playhead.frame() < 3; });
  playhead.play({4, {sim::Pad{}.with(Button::a)}});
  CHECK(playhead.read({0, clock_column}).raw == 7);
  CHECK_THROWS_AS(playhead.play(holds[1]), machines::Fault);
  CHECK(playhead.frame() == 8);
}

TEST_CASE("each branch plays as if it were alone, and only those that crash fail") {
  const int crash_kind = GENERATE(crashes, uses_global);
  Playhead playhead(counter(crash_kind));
  const machines::Bookmark start = playhead.bookmark();
  Dice dice(7);
  std::vector<machines::Branch> branches(crash_kind == crashes ? 100 : 6000);
  std::vector<std::uint32_t> lengths;
  for (machines::Branch& branch : branches) {
    branch = {start.snapshot, {dice.pad()}, 1 + dice.roll(6)};
    lengths.push_back(1 + dice.roll(20));
  }
  std::vector<Model> models(branches.size());
  playhead.play_branches(branches, [&](std::size_t i, std::uint32_t frames) {
    Model& model = models[i];
    model.check(playhead);
    try {
      return playhead.play({frames, branches[i].pads}, [&] {
        model.step(branches[i].pads[0]);
        model.check(playhead);
        return model.clock < lengths[i];
      });
    } catch (const machines::Fault&) {
      return false;
    }
  });
  for (std::size_t i = 0; i < branches.size(); ++i) {
    const bool has_crashed = crash_kind == crashes && branches[i].pads[0].held(Button::b);
    REQUIRE(models[i].clock == (has_crashed ? 0 : lengths[i]));
  }
}

}  // namespace
}  // namespace framelock::testing
