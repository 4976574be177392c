#include "tools/search/state_key.h"

#include <algorithm>
#include <bit>

#include "tools/base/hash.h"
#include "tools/search/inputs.h"

namespace framelock::search {
namespace {

Resolution::Size shifts_for(Resolution::Size size, std::int32_t scale) {
  const int pixel = static_cast<int>(std::bit_width(static_cast<std::uint32_t>(scale))) - 1;
  return {std::max(pixel + size.position, 0), std::max(pixel + size.speed, 0)};
}

std::int32_t wrapping_difference(std::int32_t a, std::int32_t b) {
  return static_cast<std::int32_t>(std::int64_t{a} - b);
}

}  // namespace

StateKey::StateKey(const machines::Playhead& playhead, const Survey& survey,
                   const Resolution& resolution, const Detail& detail)
    : columns_(playhead.columns()),
      survey_(survey),
      hidden_(detail.hidden),
      resolution_(resolution),
      air_(shifts_for(resolution.air, playhead.traits().pose_scale)),
      ground_(shifts_for(resolution.ground, playhead.traits().pose_scale)),
      minds_time_(detail.minds_time),
      is_missing_any_(!resolution.is_exact() &&
                      (!columns_.vx || !columns_.vy || !columns_.on_ground)),
      is_plain_(playhead.hints() != nullptr && !resolution.is_exact() && !minds_time_ &&
                survey.counters.empty()),
      may_wait_(minds_time_ || detail.waits_for_hidden ||
                (playhead.hints() != nullptr && playhead.hints()->changes_while_idle())) {}

void StateKey::complete(machines::Pose& pose, const machines::Pose& before) const {
  if (!columns_.vx) pose.vx = wrapping_difference(pose.x, before.x);
  if (!columns_.vy) pose.vy = wrapping_difference(pose.y, before.y);
  if (!columns_.on_ground) pose.can_take_off = pose.on_ground = pose.y == before.y && pose.vy == 0;
}

std::uint64_t StateKey::rest_of_mode(machines::Playhead& playhead, const machines::Pose& pose,
                                     std::size_t seat, std::uint64_t mode) const {
  if (resolution_.is_exact()) {
    // A fingerprint may leave out clocks, such as an animation's.
    if (playhead.hints() != nullptr && !minds_time_) return playhead.hints()->fingerprint();
    return hash_of(playhead.bookmark().snapshot) + (minds_time_ ? playhead.frame() : 0);
  }
  const auto mix = [&mode](std::uint64_t more) { mode = mix_hash(mode, more); };
  mix(static_cast<unsigned>(pose.status) << 1 | unsigned{pose.on_ground});
  mix(playhead.pads()[seat].bits & survey_.buttons.bits & ~(left_pad.bits | right_pad.bits));
  for (const std::size_t column : survey_.counters) mix(playhead.read({seat, column}).raw);
  for (const std::size_t column : survey_.timers) mix(playhead.read({seat, column}).raw != 0);
  if (minds_time_) mix(playhead.frame() / (4 * resolution_.air_stride));
  if (hidden_ != nullptr) mix(hidden_->hash(playhead.machine()));
  return mode;
}

}  // namespace framelock::search
