#include "tools/workbench/solve/solve.h"

#include <catch2/catch.hpp>
#include <string>

#include "sim/fields.h"
#include "tests/support/scene.h"

namespace framelock::workbench {
namespace {

using testing::game_of;
using Result = Solution::Result;

// A bound on the work, where a user would give one on the time.
SolveOptions within_frames(std::uint64_t frames, int jobs = 1) {
  return {.jobs = jobs, .keep_going = [frames](const SolveProgress& progress) {
            return progress.frames_simulated < frames;
          }};
}

sim::Player after(const formats::OwnedPack& game, const Inputs& inputs) {
  sim::World world = sim::start_world(game.rules(), 1);
  for (const formats::Hold& hold : inputs) {
    for (std::uint32_t i = 0; i < hold.frames; ++i) sim::tick(world, game.rules(), hold.pads);
  }
  return world.players[0];
}

void check_is_solved(const formats::OwnedPack& game) {
  const Solution solution = solve(game.rules(), within_frames(30'000'000));
  REQUIRE(solution.result == Result::won);
  const sim::Player player = after(game, solution.best.inputs);
  CHECK(player.won_frame == count_frames(solution.best.inputs));
  CHECK(player.deaths == 0);
}

// A floor with a pit of this many tiles.
std::string pit(std::size_t tiles) {
  return ".1" + std::string(tiles + 16, '.') + "G\n" + std::string(16, '#') +
         std::string(tiles, '.') + "###\n";
}

TEST_CASE("a route may lead away from the goal first") {
  check_is_solved(game_of(R"(
##############################
#............................#
#.1..........................#
#########################....#
#............................#
#.G..........................#
##############################
)",
                          GENERATE("friction", "momentum", "modern", "runner")));
}

TEST_CASE("a route goes round when the short way is too high to jump") {
  check_is_solved(game_of(R"(
.G......................................
###########################.............
........................................
........................................
...............................---......
........................................
........................................
....................................---.
........................................
........................................
...............................---......
........................................
.1......................................
########################################
)",
                          GENERATE("friction", "momentum")));
}

TEST_CASE("the widest pit that a jump can clear is cleared") {
  // A running jump covers 92.15 px with friction and 78.83 with momentum, and the body's width adds
  // 8 and 10: 12 tiles are 96 px, and 11 are 88.
  check_is_solved(game_of(pit(12), "friction"));
  check_is_solved(game_of(pit(11), "momentum"));
}

TEST_CASE("very slow and very fast tunings are solved") {
  check_is_solved(game_of(pit(0), "momentum run_speed=3 acceleration=2"));
  check_is_solved(game_of(pit(0), "friction gravity=0"));
  check_is_solved(game_of(pit(9), "momentum run_speed=3000 acceleration=90000 gravity=9000"));
}

TEST_CASE("a goal is walled off only for a body that cannot fit through") {
  constexpr std::string_view crawl = "#########\n#...#...#\n#.1....G#\n#########\n";
  check_is_solved(game_of(crawl, "runner"));
  const auto tall = game_of(crawl, "friction");
  const Solution solution = solve(tall.rules());
  CHECK(solution.result == Result::walled_off);
  // Against the wall, the body is in column 3, and the goal is in column 7.
  CHECK(solution.best.tiles_short == 4);
  CHECK(after(tall, solution.best.inputs).x == solution.best.feet.x);
}

TEST_CASE("walls that end below the sky, and one-way floors from below, wall nothing off") {
  check_is_solved(game_of(".1.#.G\n######\n", "friction"));
  check_is_solved(game_of("#####\n#.G.#\n#...#\n#---#\n#...#\n#.1.#\n#####\n", "momentum"));
  const auto above = game_of("#####\n#...#\n#.1.#\n#---#\n#...#\n#.G.#\n#####\n", "momentum");
  CHECK(solve(above.rules()).result == Result::walled_off);
}

TEST_CASE("impossible is said only when every state was tried") {
  // A runner rises 9 px, and this step is 16.
  const auto step = game_of("......G\n.....##\n.1...##\n#######\n", "runner");
  const Solution proof = solve(step.rules());
  CHECK(proof.result == Result::impossible);
  CHECK(proof.effort.pass == grains.size());

  const auto chasm = game_of(pit(30), "friction");
  CHECK(solve(chasm.rules(), within_frames(200'000)).result == Result::stopped);
  const Solution cramped = solve(chasm.rules(), {.memory_bytes = 100'000});
  CHECK(cramped.result == Result::out_of_memory);
  CHECK(cramped.effort.states * sizeof(sim::Player) < 100'000 * grains.size());
}

TEST_CASE("the number of threads changes nothing") {
  // Long enough for batches that are shared between threads.
  const auto chasm = game_of(pit(30), "momentum");
  const Solution one = solve(chasm.rules(), within_frames(3'000'000, 1));
  const Solution many = solve(chasm.rules(), within_frames(3'000'000, 5));
  CHECK(one.effort.states > 50'000);
  CHECK(one.effort.states == many.effort.states);
  CHECK(one.effort.frames_simulated == many.effort.frames_simulated);
  CHECK(after(chasm, one.best.inputs) == after(chasm, many.best.inputs));
}

// A proof of impossibility rests on this, so a model that reads more must widen the cell.
TEST_CASE("what an exact cell and the search's pads leave out never moves a player") {
  const sim::Pad used = jump_pad.with(sim::Button::left).with(sim::Button::right);
  for (const formats::NamedTuning& tuning : formats::built_in_tunings()) {
    const auto game = game_of("..........\n...--..##.\n.1.====...\n##########\n", tuning.name);
    const Grid grid(grains.back(), game.model().scale);
    sim::World world = sim::start_world(game.rules(), 1);
    testing::RandomPads random(1);
    for (int frame = 0; frame < 5000; ++frame) {
      sim::World bare = world;
      sim::Player& player = bare.players[0];
      player.anim = {};
      player.anim_clock = player.anim_frame = 0;
      player.buttons.bits &= jump_pad.bits;
      sim::Pad pad = random.next()[0];
      sim::tick(world, game.rules(), {pad});
      pad.bits &= pad.direction() == 0 ? jump_pad.bits : used.bits;
      sim::tick(bare, game.rules(), {pad});
      if (grid.cell_of(player) != grid.cell_of(world.players[0])) FAIL(tuning.name << frame);
    }
  }
}

TEST_CASE("an exact cell tells apart every other field") {
  const Grid grid(grains.back(), 256);
  for (const sim::Field& field : sim::player_fields) {
    if (field.name.starts_with("anim") || field.name == "won_frame") continue;
    sim::Player changed;
    reinterpret_cast<unsigned char*>(&changed)[field.offset] = 1;
    INFO(field.name);
    CHECK(grid.cell_of(changed) != grid.cell_of({}));
  }
}

}  // namespace
}  // namespace framelock::workbench
