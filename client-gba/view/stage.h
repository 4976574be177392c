#pragma once

#include <cstddef>

#include "client-gba/view/level_layer.h"
#include "sim/rules.h"
#include "sim/world.h"

namespace framelock::gba {

// A game as one seat sees and hears it. It only ever reads a world, and each may be any number of
// frames from the last.
class Stage {
 public:
  Stage(const sim::Rules& rules, const sim::World& start, std::size_t seat);

  // Draws the level and the players, and sounds what has changed.
  void show(const sim::World& world);

  // The timer and the death count.
  void draw_score(const sim::World& world) const;

 private:
  Offset feet_of(const sim::Player& player) const;
  Sprite sprite_of(const sim::World& world, std::size_t seat) const;

  sim::Level level_;
  const sim::Model& model_;
  std::size_t seat_;
  sim::Player last_shown_;
  LevelLayer layer_;
};

}  // namespace framelock::gba
