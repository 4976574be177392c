#include <array>
#include <bit>
#include <set>

#include "sim/field_text.h"
#include "sim/fields.h"
#include "tests/support/scene.h"
#include "third_party/catch2.h"

namespace framelock::testing {
namespace {

using WorldBytes = std::array<unsigned char, sizeof(sim::World)>;

TEST_CASE("the fields cover every byte of the world exactly once") {
  std::array<int, sizeof(sim::World)> covers{};
  const auto cover = [&](const auto& fields, std::size_t base) {
    for (const sim::Field& field : fields) {
      for (std::size_t i = 0; i < field.size; ++i) ++covers.at(base + field.offset + i);
    }
  };
  cover(sim::world_fields, 0);
  for (std::size_t seat = 0; seat < sim::max_players; ++seat) {
    cover(sim::player_fields, offsetof(sim::World, players) + seat * sizeof(sim::Player));
  }
  CHECK(std::ranges::count(covers, 1) == std::ssize(covers));
}

TEST_CASE("a change to any byte is found, and changes the hash") {
  const sim::World blank;
  for (std::size_t i = 0; i < sizeof blank; ++i) {
    WorldBytes bytes{};
    bytes[i] = 1;
    const auto changed = std::bit_cast<sim::World>(bytes);
    CHECK(sim::first_difference(blank, changed));
    CHECK(sim::hash(changed) != sim::hash(blank));
  }
  CHECK_FALSE(sim::first_difference(blank, blank));
}

TEST_CASE("a difference names the player, the field and both values") {
  sim::World changed;
  changed.players[2].vy = -500;
  const auto difference = sim::first_difference({}, changed).value();
  CHECK(difference.player == 3);
  CHECK(difference.field->name == "vy");
  CHECK(difference.first == 0);
  CHECK(difference.second == -500);
}

TEST_CASE("four decimals tell apart every raw length") {
  const sim::Field length{.kind = sim::Field::Kind::length};
  for (const sim::Model& model : sim::models()) {
    std::set<std::int64_t> shown;
    for (auto raw = -model.scale; raw < model.scale; ++raw)
      shown.insert(shown_value(length, raw, model.scale));
    CHECK(std::ssize(shown) == std::int64_t{2} * model.scale);
  }
}

TEST_CASE("restoring a copy at every frame matches a straight run") {
  const auto game =
      game_of("............\n............\n...--....==.\n.1.2.3.4...G\n#####^##..##\n",
              GENERATE("friction coyote_frames=4", "modern", "runner"));
  sim::World straight = sim::start_world(game.rules(), 4);
  WorldBytes saved = std::bit_cast<WorldBytes>(straight);
  RandomPads pads(1);
  RandomPads distraction(2);
  for (int frame = 0; frame < 2000; ++frame) {
    // Whatever the core kept outside the world, this other future would disturb.
    auto elsewhere = std::bit_cast<sim::World>(saved);
    sim::tick(elsewhere, game.rules(), distraction.next());

    auto restored = std::bit_cast<sim::World>(saved);
    const sim::Pads& held = pads.next();
    sim::tick(restored, game.rules(), held);
    saved = std::bit_cast<WorldBytes>(restored);
  }
  RandomPads again(1);
  for (int frame = 0; frame < 2000; ++frame) sim::tick(straight, game.rules(), again.next());
  CHECK(saved == std::bit_cast<WorldBytes>(straight));
}

}  // namespace
}  // namespace framelock::testing
