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

std::uint32_t Keyframes::frame_before(std::size_t seat, std::uint32_t ticks) const {
  const auto after = std::ranges::upper_bound(
      kept_, ticks, {}, [seat](const Keyframe& each) { return each.ticks[seat]; });
  return after == kept_.begin() ? 0 : after[-1].frame;
}

std::uint32_t Keyframes::restore(std::uint32_t frame, LiveMachine& machine) {
  const Keyframe& keyframe = std::ranges::upper_bound(kept_, frame, {}, &Keyframe::frame)[-1];
  emulator::ByteView difference = keyframe.difference;
  emulator::take_difference(difference, whole_, *keyframe.base);
  emulator::ByteView snapshot = whole_;
  machine.consoles().load(snapshot);
  return keyframe.frame;
}

void Keyframes::drop_after(std::uint32_t frame) {
  std::erase_if(kept_, [&](const Keyframe& each) { return each.frame > frame; });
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
