#pragma once

#include <array>
#include <cstddef>

#include "client-gba/view/level_layer.h"
#include "client-gba/view/own_hero.h"
#include "sim/engine/engine.h"

namespace framelock::gba {

// Shows and sounds a game for one seat. It only reads worlds, and each may be any number of frames
// from the last.
class Stage {
 public:
  // `engine` must outlive it.
  Stage(const sim::Engine& engine, const sim::AnyWorld& start, std::size_t seat, Look look);

  // Draws the level, the players and the actors, and sounds what has changed.
  void show(const sim::AnyWorld& world);

  // Draws the timer, the coins and the death count.
  void draw_score(const sim::AnyWorld& world) const;

 private:
  Offset feet_of(const sim::Player& player) const;
  void draw_player(const sim::AnyWorld& world, std::size_t seat);

  const sim::Engine& engine_;
  sim::Level level_;
  std::int32_t scale_;
  bool is_small_;
  std::size_t seat_;
  sim::Player last_shown_;
  platformer::Player last_rich_{};
  LevelLayer layer_;
  std::array<OwnHero, sim::max_players> own_heroes_{};
};

}  // namespace framelock::gba
