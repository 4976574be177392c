#pragma once

// Random play from the start seldom gets far, so runs also set out from places that earlier runs
// reached.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <unordered_map>
#include <vector>

#include "sim/tuning.h"
#include "sim/world.h"
#include "tools/workbench/dice.h"
#include "tools/workbench/inputs.h"

namespace framelock::workbench {

// The inputs of one run, which branch off another run's.
struct Trail {
  std::shared_ptr<const Trail> parent;  // null at the start
  std::uint32_t branch_frame = 0;
  Inputs inputs;

  // From the start of the game.
  Inputs up_to(std::uint32_t frame) const;
};

struct Camp {
  sim::World world;
  std::shared_ptr<const Trail> trail;
};

// For each tile on which player 1 has stood, the earliest world in which it did.
class Camps {
 public:
  Camps(const sim::World& start, const sim::Model& model);

  // Half of the time, one of the newest.
  const Camp& pick(Dice& dice) const;

  bool would_take(const sim::World& world) const;
  void offer(const Camp& camp);

 private:
  std::int32_t tile_of(const sim::World& world) const;

  std::int32_t tile_;  // in the model's unit
  std::vector<Camp> camps_;
  std::unordered_map<std::int32_t, std::size_t> by_tile_;
};

}  // namespace framelock::workbench
