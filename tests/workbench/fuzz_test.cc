#include "tools/workbench/fuzz/fuzz.h"

#include <catch2/catch.hpp>

#include "tests/support/scene.h"
#include "tools/workbench/fuzz/describe.h"

namespace framelock::workbench {
namespace {

using testing::game_of;
using Kind = Violation::Kind;

constexpr std::string_view room = R"(
....................
...##....#...---....
....................
.........#......##..
..--.....#..........
.1.2.....#...^......
############..######
)";

// The fault that the fuzzer finds in a core that does `mischief` after each frame.
std::optional<Kind> fault_with(const std::function<void(sim::Player&)>& mischief) {
  FuzzOptions options{.frames = 100'000, .jobs = 1};
  options.tick = [&](sim::World& world, const sim::Rules& rules, const sim::Pads& pads) {
    sim::tick(world, rules, pads);
    mischief(world.players[0]);
  };
  const auto finding = fuzz(game_of(room, "friction"), options);
  return finding ? std::optional(finding->violation.kind) : std::nullopt;
}

TEST_CASE("the real core breaks no invariant") {
  const auto game = game_of(
      room, GENERATE("friction", "momentum", "modern", "runner", "friction corner_correction=8",
                     "runner corner_correction=3 run_speed=8 rise_speed=8 fall_speed=8",
                     "modern run_speed=4000 acceleration=90000 jump_speed=3000 gravity=90000"));
  const auto finding = fuzz(game, {.frames = 60'000, .player_count = 2});
  if (finding) FAIL(describe(*finding, game.model()));
}

TEST_CASE("a faulty core is caught") {
  constexpr std::int32_t px = 256;
  // The wall is from x = 72 to 80, and a body that touches it has its feet at 68.
  CHECK(fault_with([](sim::Player& player) {
          if (player.x == 68 * px) ++player.x;
        }) == Kind::inside_solid);
  CHECK(fault_with([](sim::Player& player) {
          if (player.x == 68 * px && player.y == 48 * px) player.x = 84 * px;
        }) == Kind::through_solid);
  // The top of the one-way ledge on the left.
  CHECK(fault_with([](sim::Player& player) {
          if (player.on_ground && player.y == 32 * px && player.x < 40 * px) ++player.y;
        }) == Kind::through_solid);
  CHECK(fault_with([calls = 0](sim::Player& player) mutable {
          if (++calls % 1000 == 0) ++player.anim_clock;
        }) == Kind::copy_differs);
}

TEST_CASE("a failure shrinks to the inputs that matter, for any number of threads") {
  const auto game = game_of(".1.\n###\n", "friction");
  // From y = 8, a jump rises 1.95, 1.91, 1.86, 1.81 and 1.77 px.
  const auto finding = fuzz(game, {.seed = GENERATE(1U, 2U),
                                   .nevers = {formats::Condition::parse("y < 0", 1)},
                                   .jobs = GENERATE(1, 4)});
  REQUIRE(finding);
  REQUIRE(finding->inputs.size() == 1);
  CHECK(finding->inputs[0].frames == 5);
  CHECK(finding->inputs[0].pads[0] == jump_pad);
}

TEST_CASE("random play gets past many hazards in a row") {
  std::string top = ".1";
  for (int i = 0; i < 12; ++i) top += ".......^^";
  const auto game = game_of(top + "....G\n" + std::string(top.size() + 5, '#'), "momentum");
  CHECK(fuzz(game, {.frames = 1'000'000, .nevers = {formats::Condition::parse("x > 900", 1)}}));
}

}  // namespace
}  // namespace framelock::workbench
