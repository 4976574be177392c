#include "tools/workbench/fuzz/camps.h"

#include <algorithm>

#include "sim/level.h"

namespace framelock::workbench {
namespace {

// Ten minutes. It bounds the inputs that must be shrunk, and the length of a chain of trails.
constexpr std::uint32_t latest_camp_frame = 36'000;

}  // namespace

Inputs Trail::up_to(std::uint32_t frame) const {
  Inputs all = parent ? parent->up_to(branch_frame) : Inputs{};
  all.insert(all.end(), inputs.begin(), inputs.end());
  return first_frames(all, frame);
}

Camps::Camps(const sim::World& start, const sim::Model& model)
    : tile_(sim::tile_size * model.scale), camps_{{start}} {}

const Camp& Camps::pick(Dice& dice) const {
  constexpr std::size_t newest = 16;
  const std::size_t among = dice.roll(2) == 0 ? std::min(newest, camps_.size()) : camps_.size();
  return camps_[camps_.size() - 1 - dice.roll(among)];
}

bool Camps::would_take(const sim::World& world) const {
  const sim::Player& player = world.players[0];
  if (!player.on_ground || player.status != sim::Status::playing) return false;
  const auto known = by_tile_.find(tile_of(world));
  return world.frame <
         (known == by_tile_.end() ? latest_camp_frame : camps_[known->second].world.frame);
}

void Camps::offer(const Camp& camp) {
  if (!would_take(camp.world)) return;
  const std::size_t index = by_tile_.emplace(tile_of(camp.world), camps_.size()).first->second;
  camps_.resize(std::max(camps_.size(), index + 1));
  camps_[index] = camp;
}

std::int32_t Camps::tile_of(const sim::World& world) const {
  return world.players[0].y / tile_ * sim::max_level_side + world.players[0].x / tile_;
}

}  // namespace framelock::workbench
