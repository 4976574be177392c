#include "tools/machines/timeline.h"

#include <algorithm>

namespace framelock::machines {
namespace {

// A snapshot holds no picture, and the first frame after one may be drawn only in part.
constexpr std::uint32_t ticks_drawn_by_seek = 3;

void mix_in(std::vector<std::int16_t>& mix, std::span<const std::int16_t> samples) {
  if (mix.empty()) mix.resize(samples.size());
  for (std::size_t i = 0; i < std::min(mix.size(), samples.size()); ++i) {
    mix[i] = static_cast<std::int16_t>(std::clamp(mix[i] + samples[i], INT16_MIN, INT16_MAX));
  }
}

}  // namespace

Timeline::Timeline(std::unique_ptr<LiveMachine> machine, InputTrack& track, const Options& options)
    : machine_(std::move(machine)), track_(track), options_(options) {
  if (options_.keeps_keyframes) keyframes_.offer(*machine_, 0);
}

void Timeline::run_frame(const sim::Pads& held, bool is_shown) { play(held, is_shown, is_shown); }

bool Timeline::can_run() const {
  const emulator::ConsoleGroup& consoles = machine_->consoles();
  for (std::size_t seat = 0; seat < consoles.size(); ++seat) {
    if (!consoles[seat].can_run()) return false;
  }
  return true;
}

void Timeline::play(const sim::Pads& held, bool is_drawn, bool is_heard) {
  emulator::ConsoleGroup& consoles = machine_->consoles();
  if (consoles.has_crashed()) return;
  for (std::size_t seat = 0; seat < consoles.size(); ++seat) {
    consoles[seat].skip_drawing(!is_drawn || !options_.shown.has(seat));
  }
  machine_->run_frame(track_, held);

  std::vector<std::int16_t> mix;
  for (std::size_t seat = 0; seat < consoles.size(); ++seat) {
    if (!options_.heard.has(seat)) continue;
    // Unheard samples are taken too, or they would be played later.
    const std::vector<std::int16_t> samples = consoles[seat].take_sound();
    if (is_heard) mix_in(mix, samples);
  }
  sound_.insert(sound_.end(), mix.begin(), mix.end());
  if (options_.keeps_keyframes && can_run()) keyframes_.offer(*machine_, ++frame_);
}

void Timeline::take_over() {
  track_.cut(machine_->all_ticks());
  keyframes_.drop_after(frame_);
}

void Timeline::seek(std::uint32_t tick) {
  const std::uint32_t target = std::min(tick, track_.length(0));
  const std::uint32_t first_drawn = target - std::min(target, ticks_drawn_by_seek);
  const std::uint32_t keyframe = keyframes_.frame_before(0, first_drawn);
  if (target < ticks() || keyframe > frame_) frame_ = keyframes_.restore(keyframe, *machine_);
  seek_target_ = ticks() < target ? std::optional(target) : std::nullopt;
}

void Timeline::continue_seek() {
  const std::uint32_t before = ticks();
  play({}, /*is_drawn=*/before + ticks_drawn_by_seek >= seek_target_.value(), /*is_heard=*/false);
  // A game that has crashed or hung would never get there.
  const bool is_stuck = ticks() == before && machine_->fault();
  if (is_stuck || ticks() >= seek_target_) seek_target_.reset();
}

void Timeline::rewind(std::size_t seat, std::uint32_t ticks) {
  frame_ = keyframes_.restore(keyframes_.frame_before(seat, ticks), *machine_);
}

void Timeline::seek_frame(std::uint32_t frame) {
  if (can_run() && frame_ == frame) return;
  if (!can_run() || frame_ > frame || keyframes_.last_up_to(frame) > frame_)
    frame_ = keyframes_.restore(frame, *machine_);
  while (frame_ < frame && can_run()) {
    run_frame({}, /*is_shown=*/false);
    if (frame - frame_ < Keyframes::max_recent) keyframes_.keep_recent(*machine_, frame_);
  }
}

void Timeline::save(Bytes& snapshot) const {
  snapshot.clear();
  machine_->consoles().save(snapshot);
}

void Timeline::roll_back(std::span<const std::uint8_t> snapshot) {
  machine_->consoles().load(snapshot);
  take_over();
}

std::span<const std::uint32_t> Timeline::picture(std::size_t screen) const {
  return machine_->consoles()[options_.shown.first + screen].picture();
}

}  // namespace framelock::machines
