#include "tools/search/solve/solve.h"

#include <string>

#include "sim/fields.h"
#include "tests/tools/search/games.h"
#include "third_party/catch2.h"

namespace framelock::search {
namespace {

using testing::game_of;
using testing::playing;
using Result = Solution::Result;

// A bound on the work, where a user would give one on the time.
SolveOptions within_frames(std::uint64_t frames, int jobs = 1) {
  return {.budget = {.jobs = jobs}, .keep_going = [frames](const SolveProgress& progress) {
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
  const Solution solution = solve(playing(game), within_frames(30'000'000));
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

TEST_CASE("the widest pit that a jump can clear is cleared", "[long]") {
  // A running jump covers 92.15 px with friction and 78.83 with momentum, and the body's width adds
  // 8 and 10: 12 tiles are 96 px, and 11 are 88.
  check_is_solved(game_of(pit(12), "friction"));
  check_is_solved(game_of(pit(11), "momentum"));
}

TEST_CASE("very slow and very fast tunings are solved", "[long]") {
  check_is_solved(game_of(pit(0), "momentum run_speed=3 acceleration=2"));
  check_is_solved(game_of(pit(0), "friction gravity=0"));
  check_is_solved(game_of(pit(9), "momentum run_speed=3000 acceleration=90000 gravity=9000"));
}

TEST_CASE("a goal is walled off only for a body that cannot fit through") {
  constexpr std::string_view crawl = "#########\n#...#...#\n#.1....G#\n#########\n";
  check_is_solved(game_of(crawl, "runner"));
  const auto tall = game_of(crawl, "friction");
  const Solution solution = solve(playing(tall));
  CHECK(solution.result == Result::walled_off);
  // Against the wall, the body is in column 3, and the goal is in column 7.
  CHECK(solution.best.tiles_short == 4);
  CHECK(after(tall, solution.best.inputs).x == solution.best.feet.x);
}

TEST_CASE("walls that end below the sky, and one-way floors from below, wall nothing off") {
  check_is_solved(game_of(".1.#.G\n######\n", "friction"));
  check_is_solved(game_of("#####\n#.G.#\n#...#\n#---#\n#...#\n#.1.#\n#####\n", "momentum"));
  const auto above = game_of("#####\n#...#\n#.1.#\n#---#\n#...#\n#.G.#\n#####\n", "momentum");
  CHECK(solve(playing(above)).result == Result::walled_off);
}

TEST_CASE("impossible is said only when every state was tried") {
  // A runner rises 9 px, and this step is 16.
  const auto step = game_of("......G\n.....##\n.1...##\n#######\n", "runner");
  const Solution proof = solve(playing(step));
  CHECK(proof.result == Result::impossible);
  CHECK(proof.effort.pass == resolutions.size());

  const auto chasm = game_of(pit(30), "friction");
  CHECK(solve(playing(chasm), within_frames(200'000)).result == Result::stopped);
  const Solution cramped = solve(playing(chasm), {.budget = {.memory_bytes = 100'000}});
  CHECK(cramped.result == Result::out_of_memory);
  CHECK(cramped.effort.states * sizeof(sim::Player) < 100'000 * resolutions.size());
}

TEST_CASE("the number of threads changes nothing") {
  // Long enough for batches that are shared between threads.
  const auto chasm = game_of(pit(30), "momentum");
  const Solution one = solve(playing(chasm), within_frames(3'000'000, 1));
  const Solution many = solve(playing(chasm), within_frames(3'000'000, 5));
  CHECK(one.effort.states > 50'000);
  CHECK(one.effort.states == many.effort.states);
  CHECK(one.effort.frames_simulated == many.effort.frames_simulated);
  CHECK(after(chasm, one.best.inputs) == after(chasm, many.best.inputs));
}

TEST_CASE("the distance left counts the sky that a huge jump is lost in") {
  // The goal is in the top row, out of reach of a body that has left the level's top.
  const auto game = playing("#..#G\n#..##\n#1.##\n#####\n", "friction gravity=0 jump_speed=64");
  const Attempt best = solve(game, within_frames(20'000)).best;
  const int tiles_above = -best.feet.y / 256 / sim::tile_size;
  CHECK(static_cast<int>(best.tiles_short) >= tiles_above);
  CHECK(best.tiles_short > 0);
}

TEST_CASE("a goal with a deadline is met by a route that wastes no frame") {
  // With nothing in the way, no inputs are quicker than holding RIGHT.
  const auto flat = game_of(pit(0), GENERATE("friction", "momentum"));
  const std::uint32_t quickest = after(flat, {{600, {right_pad}}}).won_frame;
  const auto result_by = [&](std::uint32_t deadline) {
    SolveOptions options = within_frames(300'000);
    options.goal =
        formats::Condition::parse("status == won and frame <= " + std::to_string(deadline));
    return solve(playing(flat), options).result;
  };
  CHECK(result_by(quickest) == Result::won);
  CHECK(result_by(quickest / 2) != Result::won);
}

StateCell exact_cell(const formats::OwnedPack& game, const sim::World& world) {
  machines::Playhead playhead(playing(game));
  playhead.go_to(0, {world.players[0].buttons},
                 {reinterpret_cast<const std::uint8_t*>(&world), sizeof world});
  const Survey survey;
  return StateKey(playhead, survey, resolutions.back(), {}).cell_of(playhead, playhead.pose());
}

// A proof of impossibility rests on this, so a model that reads more must widen the cell.
TEST_CASE("what an exact cell and the search's pads leave out never moves a player", "[long]") {
  const sim::Pad jump_pad = sim::Pad{}.with(sim::Button::a);
  const sim::Pad used = jump_pad.with(sim::Button::left).with(sim::Button::right);
  for (const formats::NamedTuning& tuning : formats::built_in_tunings()) {
    if (tuning.tuning.is_platformer()) continue;  // its exact cell is the whole state
    const auto game = game_of("..........\n...--..##.\n.1.====...\n##########\n", tuning.name);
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
      if (exact_cell(game, bare) != exact_cell(game, world)) FAIL(tuning.name << frame);
    }
  }
}

TEST_CASE("an exact cell tells apart every other field") {
  const auto game = game_of(pit(0), "friction");
  const sim::World blank{.player_count = 1};
  for (const sim::Field& field : sim::player_fields) {
    if (field.name.starts_with("anim") || field.name == "won_frame") continue;
    sim::World changed = blank;
    reinterpret_cast<unsigned char*>(changed.players.data())[field.offset] = 1;
    INFO(field.name);
    CHECK(exact_cell(game, changed) != exact_cell(game, blank));
  }
}

}  // namespace
}  // namespace framelock::search
