#include <algorithm>
#include <atomic>

#include "tests/tools/search/toy_game.h"
#include "third_party/catch2.h"
#include "tools/search/feel/describe.h"
#include "tools/search/fuzz/fuzz.h"
#include "tools/search/solve/solve.h"

namespace framelock::search {
namespace {

using sim::Button;
using testing::Toy;
using testing::ToyGame;

constexpr std::uint32_t cost_of_a_rom = 4000;

// Within the frames that a check gives a ROM.
Solution::Result try_to_reach(const machines::GamePointer& game, std::string_view goal) {
  return solve(game, {.budget = {.jobs = 1},
                      .goal = formats::Condition::parse(goal),
                      .keep_going = [](auto& so_far) { return so_far.frames_simulated < 200'000; },
                      .tidying_frames = 0})
      .result;
}

// A corridor from -10, with a door at 10.
void walk_corridor(Toy& toy, sim::Pad pad, bool is_open) {
  toy.x = std::clamp<std::int64_t>(toy.x + pad.direction(), -10, is_open ? 20 : 10);
}

void walk_shut_corridor(Toy& toy, sim::Pad pad) { walk_corridor(toy, pad, false); }

TEST_CASE("a route waits for a door on a timer that no column shows") {
  const auto [opens, shuts] = GENERATE(table<int, int>({{30, 9999}, {900, 9999}, {100, 130}}));
  const auto tick = [opens = opens, shuts = shuts](Toy& toy, sim::Pad pad) {
    ++toy.clock;
    walk_corridor(toy, pad, toy.x > 10 || (toy.clock > opens && toy.clock < shuts));
  };
  CHECK(try_to_reach(std::make_shared<ToyGame>("-", tick, cost_of_a_rom), "x == 20") ==
        Solution::Result::won);
}

TEST_CASE("a route fetches a key that no column shows") {
  // The survey cannot see that B does anything.
  const sim::Pad needed = GENERATE(sim::Pad{}, sim::Pad{}.with(Button::b));
  const auto tick = [needed](Toy& toy, sim::Pad pad) {
    ++toy.clock;
    if (toy.x == -10 && (pad.bits & needed.bits) == needed.bits) toy.key = 1;
    walk_corridor(toy, pad, toy.key == 1);
  };
  CHECK(try_to_reach(std::make_shared<ToyGame>("-", tick, cost_of_a_rom), "x == 20") ==
        Solution::Result::won);
}

TEST_CASE("a proof needs whole states, every button and every player") {
  using enum Solution::Result;
  const auto result = [](const auto& game) { return try_to_reach(game, "x == 20"); };
  const auto listed = std::make_shared<ToyGame>("LEFT+RIGHT", walk_shut_corridor);
  CHECK(result(listed) == impossible);
  CHECK(result(std::make_shared<ToyGame>("LEFT+RIGHT", walk_shut_corridor, 1, 1,
                                         machines::Snapshots::partial)) == unsaved_state);
  CHECK(result(std::make_shared<ToyGame>("LEFT+RIGHT", walk_shut_corridor, 1, 2)) ==
        exhausted_alone);
  CHECK(result(std::make_shared<ToyGame>("-", walk_shut_corridor, cost_of_a_rom)) == exhausted);

  const auto four_fingers = [](Toy& toy, sim::Pad pad) {
    walk_corridor(toy, pad, pad == formats::parse_buttons("RIGHT+A+B+L+R"));
  };
  CHECK(result(std::make_shared<ToyGame>("-", four_fingers, cost_of_a_rom)) == won);
}

TEST_CASE("a goal that needs time to pass is reached in a game with no clock") {
  const auto game = std::make_shared<ToyGame>("LEFT+RIGHT", walk_shut_corridor);
  CHECK(try_to_reach(game, "frame > 300 and x == 5") == Solution::Result::won);
}

TEST_CASE("searches press the listed buttons, no others, and no opposite directions") {
  const auto [listed, expected] = GENERATE(table<std::string, std::string>(
      {{"UP+DOWN+START", "UP+DOWN+START"}, {"-", "A+B+L+R+LEFT+RIGHT+UP+DOWN"}}));
  std::atomic<std::uint16_t> pressed = 0;
  std::atomic<int> opposites = 0;
  const auto tick = [&](Toy& toy, sim::Pad pad) {
    pressed |= pad.bits;
    if (pad.held(Button::left) && pad.held(Button::right)) ++opposites;
    if (pad.held(Button::up) && pad.held(Button::down)) ++opposites;
    walk_shut_corridor(toy, pad);
  };
  const auto game = std::make_shared<ToyGame>(listed, tick, cost_of_a_rom);
  if (GENERATE(true, false)) {
    CHECK_FALSE(fuzz(game, {.frames = 20'000}).finding);
  } else {
    CHECK(try_to_reach(game, "x == 20") != Solution::Result::won);
  }
  CHECK(formats::format_buttons({pressed}) ==
        formats::format_buttons(formats::parse_buttons(expected)));
  CHECK(opposites == 0);
}

TEST_CASE("a never fails if its column had no value on any frame") {
  const auto finding_of = [](std::int64_t from_frame, std::string_view never) {
    const auto game = std::make_shared<ToyGame>("A", [from_frame](Toy& toy, sim::Pad) {
      toy.y = ++toy.clock < from_frame ? formats::Value::unreadable : 0;
    });
    return fuzz(game, {.frames = 600, .nevers = {formats::Condition::parse(never)}}).finding;
  };
  CHECK_THAT(finding_of(9999, "x == 0 and y > 5").value().violation.what,
             Catch::StartsWith("y could not be read on any frame"));
  CHECK_FALSE(finding_of(500, "x == 0 and y > 5"));
  CHECK_FALSE(finding_of(9999, "y != -"));
}

TEST_CASE("feel does not call a column with no scale pixels") {
  // It rises 9,000 a frame for 10 frames, which as pixels would be above the sky.
  const MeasuredGame measured(std::make_shared<ToyGame>("A", [](Toy& toy, sim::Pad pad) {
    if (toy.clock > 0 || pad.held(Button::a)) ++toy.clock;
    toy.y = -9000 * std::max<std::int64_t>(10 - std::abs(toy.clock - 10), 0);
  }));
  const std::vector<FeelRow> rows = measure_rows({&measured, 1});
  CHECK(rows[Measure::jump_height].values[0] == "90000.00");
  CHECK(rows[Measure::jump_height].unit == "units of y");
  CHECK(rows[Measure::top_speed].unit == "units of x/frame");
  CHECK(rows[Measure::apex_frame].unit == "frames");
}

}  // namespace
}  // namespace framelock::search
