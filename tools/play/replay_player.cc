#include "tools/play/replay_player.h"

#include <algorithm>

namespace framelock::play {

ReplayPlayer::ReplayPlayer(std::unique_ptr<machines::LiveMachine> machine, InputTrack tape)
    : machine_(std::move(machine)), tape_(std::move(tape)) {
  keyframes_.offer(*machine_, 0);
}

void ReplayPlayer::run_frame(const sim::Pads& held) {
  if (fault_) return;
  try {
    machine_->run_frame([&](std::size_t seat, std::uint32_t tick) {
      if (const auto pad = tape_.play(*machine_, seat, tick)) return *pad;
      tape_.record(seat, tick, held[seat]);
      return held[seat];
    });
    keyframes_.offer(*machine_, ++frame_);
  } catch (const machines::Fault& fault) {
    fault_ = fault;
  }
}

void ReplayPlayer::take_over() {
  tape_.cut_at(*machine_);
  keyframes_.drop_after(frame_);
}

void ReplayPlayer::seek(std::uint32_t target) {
  // A snapshot holds no picture, and the first frame after one may be drawn only in part.
  constexpr std::uint32_t ticks_drawn = 3;
  target = std::min(target, tape_.length(0));
  const std::uint32_t first_drawn = target - std::min(target, ticks_drawn);
  const std::uint32_t keyframe = keyframes_.frame_before(first_drawn);
  if (target < ticks() || keyframe > frame_) {
    keyframes_.restore_before(first_drawn, *machine_);
    frame_ = keyframe;
    fault_.reset();
  }
  while (ticks() < target && !fault_) {
    const std::uint32_t before = ticks();
    set_drawn(before >= first_drawn);
    run_frame({});
    if (ticks() == before && machine_->complaint()) break;
  }
  set_drawn(true);
  for (std::size_t seat = 0; seat < machine_->seats(); ++seat) machine_->take_sound(seat);
}

void ReplayPlayer::set_drawn(bool is_drawn) {
  for (std::size_t seat = 0; seat < machine_->seats(); ++seat) machine_->set_drawn(seat, is_drawn);
}

}  // namespace framelock::play
