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

Camps::Camps(const machines::Playhead& start, std::size_t memory_bytes)
    : bytes_left_(memory_bytes), camps_{{0, start.bookmark()}} {}

const Camp& Camps::pick(Dice& dice) const {
  constexpr std::size_t newest = 16;
  const std::size_t among = dice.roll(2) == 0 ? std::min(newest, camps_.size()) : camps_.size();
  return camps_[camps_.size() - 1 - dice.roll(among)];
}

std::optional<std::int64_t> Camps::site_at(const machines::Playhead& playhead) const {
  const machines::Pose pose = playhead.pose();
  if ((playhead.columns().on_ground && !pose.on_ground) || pose.status != sim::Status::playing)
    return {};
  const std::int32_t side = sim::tile_size * playhead.traits().pose_scale;
  const std::int64_t tile = std::int64_t{pose.y / side} * INT32_MAX + pose.x / side;
  return is_earliest(tile, playhead.frame()) ? std::optional(tile) : std::nullopt;
}

bool Camps::is_earliest(std::int64_t tile, std::uint32_t frame) const {
  const auto known = by_tile_.find(tile);
  if (known != by_tile_.end()) return frame < camps_[known->second].mark.frame;
  return frame < latest_camp_frame && bytes_left_ > 0;
}

void Camps::offer(Camp camp) {
  if (!is_earliest(camp.tile, camp.mark.frame)) return;
  const auto [known, is_new] = by_tile_.emplace(camp.tile, camps_.size());
  if (is_new) {
    const std::size_t bytes =
        sizeof camp + camp.mark.snapshot.size() + camp.trail->inputs.size() * sizeof(formats::Hold);
    bytes_left_ -= std::min(bytes_left_, bytes);
    camps_.emplace_back();
  }
  camps_[known->second] = std::move(camp);
}

}  // namespace framelock::workbench
