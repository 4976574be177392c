#include "tests/support/scene.h"

#include <algorithm>
#include <sstream>
#include <string>
#include <vector>

#include "tools/base/text.h"
#include "tools/formats/buttons.h"
#include "tools/formats/tuning_file.h"

namespace framelock::testing {

formats::OwnedPack game_of(std::string_view level, std::string_view tuning,
                           const formats::Starts& starts) {
  formats::NamedTuning named = formats::load_tuning(take_word(tuning));
  std::vector<formats::Override> overrides;
  while (!tuning.empty()) {
    overrides.push_back(formats::Override::parse(
        std::string(named.tuning.model().name).append(".").append(take_word(tuning))));
  }
  named.tuning = formats::with_overrides(named.tuning, overrides);
  std::istringstream text{std::string(level)};
  return {formats::parse_level(text, "scene.level"), named, {starts, "scene.replay"}};
}

Scene::Scene(const formats::OwnedPack& played, int player_count)
    : game(played), world(sim::start_world(played.rules(), player_count)) {}

Scene& Scene::play(int frames, std::string_view buttons) {
  pads = {};
  std::ranges::transform(split(buttons, '|'), pads.begin(), formats::parse_buttons);
  for (int i = 0; i < frames; ++i) sim::tick(world, game.rules(), pads);
  return *this;
}

const sim::Pads& RandomPads::next() {
  for (sim::Pad& pad : pads_) {
    if (random_() % 8 == 0)
      pad.bits = static_cast<std::uint16_t>(random_() & sim::Pad::all_buttons);
  }
  return pads_;
}

}  // namespace framelock::testing
