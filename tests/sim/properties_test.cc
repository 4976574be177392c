// Catch2 must come first.
#include "third_party/catch2.h"

#include <rapidcheck.h>
#include <rapidcheck/catch.h>

#include <vector>

#include "tests/support/scene.h"

namespace framelock::testing {
namespace {

using sim::Tile;

constexpr std::int32_t side = 16;  // tiles

struct Trial {
  std::vector<std::uint8_t> cells;
  sim::Rules rules;
};

// From anywhere in each range, but mostly near the defaults, where games are lively.
sim::Tuning any_tuning() {
  auto tuning = sim::Tuning::defaults(*rc::gen::inRange<std::uint32_t>(0, sim::models().size()));
  for (std::size_t i = 0; const sim::Key& key : tuning.model().keys) {
    tuning.values[i++] =
        *rc::gen::weightedOneOf<std::int32_t>({{3, rc::gen::just(key.initial)},
                                               {1, rc::gen::just(key.max)},
                                               {2, rc::gen::inRange(key.min, key.max)}});
  }
  return tuning;
}

// Scattered tiles, with the four by four at the top left cleared for the starts.
Trial any_trial() {
  const auto tile =
      rc::gen::weightedElement<std::uint8_t>({{60, 0}, {12, 1}, {5, 2}, {1, 4}, {2, 16}});
  Trial trial{*rc::gen::container<std::vector<std::uint8_t>>(std::size_t{side} * side, tile)};
  for (std::ptrdiff_t row = 0; row < 4; ++row) std::fill_n(trial.cells.begin() + row * side, 4, 0);
  trial.rules = {{trial.cells.data(), side, side}, any_tuning()};
  const std::int32_t scale = trial.rules.tuning.model().scale;
  for (sim::Point& start : trial.rules.starts) {
    start = {*rc::gen::inRange(5 * scale, 27 * scale), *rc::gen::inRange(0, 32 * scale)};
  }
  return trial;
}

// Calls `check(before, after)` for each player on each frame.
template <class Check>
void play_randomly(const sim::Rules& rules, Check check) {
  RC_ASSERT(sim::is_valid(rules));
  RandomPads pads(*rc::gen::arbitrary<std::uint32_t>());
  sim::World world = sim::start_world(rules, *rc::gen::inRange(1, 5));
  for (int frame = 0; frame < 300; ++frame) {
    const sim::World before = world;
    sim::tick(world, rules, pads.next());
    for (std::size_t i = 0; i < world.player_count; ++i) check(before.players[i], world.players[i]);
  }
}

// By brute force over the whole level, and so without the core's own geometry.
bool overlaps_solid(const sim::Rules& rules, sim::Point from, sim::Point to) {
  const sim::Model& model = rules.tuning.model();
  const std::int32_t tile = 8 * model.scale;
  const std::int32_t left = std::min(from.x, to.x) - model.body_width * model.scale / 2;
  const std::int32_t right = std::max(from.x, to.x) + model.body_width * model.scale / 2;
  const std::int32_t top = std::min(from.y, to.y) - model.body_height * model.scale;
  const std::int32_t bottom = std::max(from.y, to.y);
  for (std::int32_t row = 0; row < side; ++row) {
    if ((row + 1) * tile <= top || row * tile >= bottom) continue;
    for (std::int32_t column = 0; column < side; ++column) {
      if ((column + 1) * tile <= left || column * tile >= right) continue;
      if (rules.level.at(column, row) == Tile::solid) return true;
    }
  }
  return left < 0 || right > side * tile;
}

TEST_CASE("on any level, with any tuning and any buttons") {
  rc::prop("no body is ever inside a solid", [] {
    const Trial trial = any_trial();
    play_randomly(trial.rules, [&](const sim::Player&, const sim::Player& now) {
      RC_ASSERT_FALSE(overlaps_solid(trial.rules, {now.x, now.y}, {now.x, now.y}));
    });
  });

  rc::prop("no body ever passes through a solid", [] {
    Trial trial = any_trial();
    trial.rules.tuning.values[2] = 0;  // corner correction would add a bend to the path
    play_randomly(trial.rules, [&](const sim::Player& was, const sim::Player& now) {
      if (was.status != sim::Status::playing) return;
      RC_ASSERT_FALSE(overlaps_solid(trial.rules, {was.x, was.y}, {now.x, was.y}));
      RC_ASSERT_FALSE(overlaps_solid(trial.rules, {now.x, was.y}, {now.x, now.y}));
    });
  });
}

}  // namespace
}  // namespace framelock::testing
