// Plays each model at the ends of its keys' ranges on the largest levels, and prints a digest of
// every state on the way.

#include <cinttypes>
#include <cstdio>
#include <random>
#include <vector>

#include "sim/tick.h"

namespace {

using namespace framelock::sim;

struct Shape {
  std::int32_t width;
  std::int32_t height;
};

std::uint32_t play(const Rules& rules, std::mt19937& random) {
  constexpr int frames = 1200;
  // Some games mash the buttons, and some hold them for long enough to cross the level.
  const std::uint32_t patience = random() % 2 == 0 ? 4 : 600;
  World world = start_world(rules, max_players);
  Pads pads{};
  std::uint32_t digest = 0;
  for (int frame = 0; frame < frames; ++frame) {
    for (Pad& pad : pads) {
      if (frame < 3 || random() % patience == 0) pad.bits = random() & Pad::all_buttons;
    }
    tick(world, rules, pads);
    digest = digest * 31 + hash(world);
  }
  return digest;
}

// The defaults, then all lowest, then all highest, then mixtures of the three.
Tuning tuning_number(int number, std::uint32_t model, std::mt19937& random) {
  Tuning tuning = Tuning::defaults(model);
  for (std::size_t i = 0; const Key& key : tuning.model().keys) {
    const std::array choices{key.initial, key.min, key.max};
    tuning.values[i++] = choices[number < 3 ? number : random() % 3];
  }
  return tuning;
}

}  // namespace

int main() {
  std::mt19937 random(1);
  for (const auto [width, height] : {Shape{max_level_side, 4}, Shape{6, max_level_side}}) {
    std::vector<std::uint8_t> cells(static_cast<std::size_t>(width) * height);
    // A floor on the wide level, and on the tall one a ledge to fall from.
    std::fill_n(cells.begin() + std::ptrdiff_t{3} * width, width > height ? width : 3,
                static_cast<std::uint8_t>(Tile::solid));
    for (std::uint32_t model = 0; model < models().size(); ++model) {
      for (int number = 0; number < 24; ++number) {
        Rules rules{{cells.data(), width, height}, tuning_number(number, model, random)};
        const std::int32_t scale = rules.tuning.model().scale;
        rules.starts.fill({12 * scale, 24 * scale});
        if (!is_valid(rules)) return 1;
        std::printf("%" PRIu32 " %d %08" PRIx32 "\n", model, number, play(rules, random));
      }
    }
  }
}
