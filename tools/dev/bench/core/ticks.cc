// Ticks of the core in a small room, with random buttons.

#include <benchmark/benchmark.h>

#include <vector>

#include "sim/engine/engine.h"
#include "tests/support/scene.h"

namespace {

using namespace framelock;

constexpr const char* room = R"(
##############################
#............................#
#............................#
#............................#
#............................#
#.......######...............#
#............................#
#...................----.....#
#............................#
#.............###............#
#..1.2.3.4....###......##....#
##############################
)";

constexpr std::size_t frames = 100'000;

// core.sh counts the instructions of these two functions, by their name.
[[gnu::noinline]] void play_frames(sim::World& world, const sim::Rules& rules,
                                   const std::vector<sim::Pads>& inputs) {
  for (const sim::Pads& pads : inputs) sim::tick(world, rules, pads);
}

[[gnu::noinline]] void play_frames(sim::AnyWorld& world, const sim::Engine& engine,
                                   const std::vector<sim::Pads>& inputs) {
  for (const sim::Pads& pads : inputs) engine.tick(world, pads);
}

void ticks(benchmark::State& state, const char* tuning) {
  const formats::OwnedPack game = testing::game_of(room, tuning);
  std::vector<sim::Pads> inputs(frames);
  testing::RandomPads random(1);
  for (sim::Pads& pads : inputs) pads = random.next();
  const sim::Engine engine(game.rules());
  sim::AnyWorld world = engine.start(static_cast<int>(state.range(0)));
  if (world.is_platformer()) {
    while (state.KeepRunningBatch(frames)) play_frames(world, engine, inputs);
  } else {
    sim::World simple = world.simple();
    while (state.KeepRunningBatch(frames)) play_frames(simple, game.rules(), inputs);
  }
  state.SetItemsProcessed(state.iterations());
}

BENCHMARK_CAPTURE(ticks, friction, "friction")->Arg(1)->Arg(4);
BENCHMARK_CAPTURE(ticks, momentum, "momentum")->Arg(1)->Arg(4);
BENCHMARK_CAPTURE(ticks, runner, "runner")->Arg(1)->Arg(4);
BENCHMARK_CAPTURE(ticks, platformer, "platformer")->Arg(1)->Arg(4);

}  // namespace

BENCHMARK_MAIN();
