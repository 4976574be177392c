#pragma once

#include <array>

#include "sim/engine/any_world.h"
#include "sim/engine/objects.h"
#include "sim/platformer/tick.h"
#include "sim/rules.h"
#include "sim/tick.h"

namespace framelock::sim {

platformer::Tuning platformer_tuning(const Tuning& tuning);

constexpr platformer::Terrain terrain_of(const Level& level) {
  return {level.cells, level.width, level.height};
}

// Plays rules of any built-in model. It is too large for the console's stack.
class Engine {
 public:
  // `rules` must outlive it, and be those of a pack that was read.
  explicit Engine(const Rules& rules);

  const Rules& rules() const { return rules_; }
  const platformer::Terrain& terrain() const { return terrain_; }

  // The course is empty for the first three models.
  const platformer::Course& course() const { return course_; }

  // Makes `world` the state before frame 1.
  void start(AnyWorld& world, int player_count) const;

  AnyWorld start(int player_count) const {
    AnyWorld world;
    start(world, player_count);
    return world;
  }

  void tick(AnyWorld& world, const Pads& pads) const {
    if (!world.is_platformer()) return sim::tick(world.simple_, rules_, pads);
    FramelockInput input{};
    for (std::size_t seat = 0; seat < world.rich_.world.player_count; ++seat) {
      input.held[seat] = pads[seat].bits;
      input.pressed[seat] =
          static_cast<std::uint16_t>(pads[seat].bits & ~world.rich_.held[seat].bits);
      world.rich_.held[seat] = pads[seat];
    }
    platformer::tick(world.rich_.world, course_, terrain_, input);
  }

 private:
  const Rules& rules_;
  platformer::Terrain terrain_;
  platformer::Course course_;
  std::array<FramelockPoint, max_corners> corners_{};  // aligned, as a pack's bytes may not be
};

}  // namespace framelock::sim
