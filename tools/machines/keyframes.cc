#include "tools/machines/keyframes.h"

#include <algorithm>

namespace framelock::machines {
namespace {

constexpr std::size_t max_bytes = 180 << 20;
constexpr long keyframes_to_a_base = 32;

}  // namespace

void Keyframes::offer(LiveMachine& machine, std::uint32_t frame) {
  if (!kept_.empty() && frame < kept_.back().frame + frames_apart_) return;
  whole_.clear();
  machine.consoles().save(whole_);
  const bool shares_base = !kept_.empty() && kept_.back().base.use_count() < keyframes_to_a_base;
  Keyframe keyframe{frame, machine.all_ticks(),
                    shares_base ? kept_.back().base : std::make_shared<emulator::Bytes>(whole_)};
  emulator::put_difference(keyframe.difference, whole_, *keyframe.base);
  keyframe.difference.shrink_to_fit();
  kept_.push_back(std::move(keyframe));
  if (bytes() > max_bytes) thin_out();
}

void Keyframes::keep_recent(LiveMachine& machine, std::uint32_t frame) {
  if (recent_.contains(frame)) return;
  machine.consoles().save(recent_[frame]);
  if (recent_.size() <= max_recent) return;
  const std::uint32_t first = recent_.begin()->first;
  const std::uint32_t last = recent_.rbegin()->first;
  recent_.erase(frame - first > last - frame ? first : last);
}

const Keyframes::Keyframe& Keyframes::lasting_up_to(std::uint32_t frame) const {
  return std::ranges::upper_bound(kept_, frame, {}, &Keyframe::frame)[-1];
}

std::uint32_t Keyframes::last_up_to(std::uint32_t frame) const {
  const auto after = recent_.upper_bound(frame);
  const std::uint32_t recent = after == recent_.begin() ? 0 : std::prev(after)->first;
  return std::max(lasting_up_to(frame).frame, recent);
}

std::uint32_t Keyframes::frame_before(std::size_t seat, std::uint32_t ticks) const {
  const auto after = std::ranges::upper_bound(
      kept_, ticks, {}, [seat](const Keyframe& each) { return each.ticks[seat]; });
  return after == kept_.begin() ? 0 : after[-1].frame;
}

std::uint32_t Keyframes::restore(std::uint32_t frame, LiveMachine& machine) {
  const std::uint32_t last = last_up_to(frame);
  const auto recent = recent_.find(last);
  if (recent == recent_.end()) {
    const Keyframe& keyframe = lasting_up_to(last);
    emulator::ByteView difference = keyframe.difference;
    emulator::take_difference(difference, whole_, *keyframe.base);
  }
  emulator::ByteView snapshot = recent != recent_.end() ? recent->second : whole_;
  machine.consoles().load(snapshot);
  return last;
}

void Keyframes::drop_after(std::uint32_t frame) {
  std::erase_if(kept_, [&](const Keyframe& each) { return each.frame > frame; });
  recent_.erase(recent_.upper_bound(frame), recent_.end());
}

std::size_t Keyframes::bytes() const {
  std::size_t sum = 0;
  for (const Keyframe& each : kept_) {
    sum += each.difference.size() + each.base->size() / each.base.use_count();
  }
  return sum;
}

void Keyframes::thin_out() {
  std::erase_if(kept_,
                [first = kept_.data()](const Keyframe& each) { return (&each - first) % 2 == 1; });
  frames_apart_ *= 2;
}

}  // namespace framelock::machines
