#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "sim/engine/engine.h"
#include "tests/support/scene.h"
#include "tools/base/text.h"
#include "tools/formats/buttons.h"

namespace framelock::platformer {

// A game of the platformer model in progress, read in pixels and px/s.
struct Playground {
  // `keys` is any number of KEY=VALUE.
  explicit Playground(std::string_view level, std::string_view keys = "", int player_count = 1)
      : Playground(testing::game_of(level, "platformer " + std::string(keys)), player_count) {}

  explicit Playground(formats::OwnedPack played, int player_count = 1)
      : game(std::move(played)), engine(game.rules()), state(engine.start(player_count)) {}

  Playground(const Playground&) = delete;

  // `buttons` is as in a replay.
  Playground& play(int frames, std::string_view buttons = "-") {
    sim::Pads pads{};
    std::ranges::transform(split(buttons, '|'), pads.begin(), formats::parse_buttons);
    for (int i = 0; i < frames; ++i) {
      engine.tick(state, pads);
      highest = std::min(highest, y());
    }
    return *this;
  }

  // Returns how many frames it took, or 0 if ten seconds were not enough.
  int play_until(std::string_view buttons, auto is_done) {
    for (int frame = 1; frame <= 600; ++frame) {
      play(1, buttons);
      if (is_done()) return frame;
    }
    return 0;
  }

  World& world() { return state.rich().world; }
  Player& player(std::size_t seat = 0) { return world().players[seat]; }
  double x(std::size_t seat = 0) { return player(seat).x / 3600.0; }
  double y(std::size_t seat = 0) { return player(seat).y / 3600.0; }
  double vx() { return player().vx / 60.0; }
  double vy() { return player().vy / 60.0; }
  double actor_x(std::size_t index = 0) { return world().actors[index].x / 3600.0; }
  double actor_y(std::size_t index = 0) { return world().actors[index].y / 3600.0; }

  formats::OwnedPack game;
  sim::Engine engine;
  sim::AnyWorld state;
  double highest = y();  // the least y so far
};

}  // namespace framelock::platformer
