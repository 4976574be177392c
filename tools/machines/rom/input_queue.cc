#include "tools/machines/rom/input_queue.h"

#include <algorithm>

namespace framelock::machines {

void InputQueue::add_write(std::size_t seat, std::size_t column, std::int64_t raw) {
  writes_.push_back({end(), seat, column, raw});
}

std::optional<std::string> InputQueue::make_writes(RomRunner& runner, std::size_t seat) const {
  for (const Write& write : writes_) {
    if (write.seat != seat || write.tick != runner.ticks(seat)) continue;
    if (auto why = runner.write(seat, write.column, write.raw)) return why;
  }
  return std::nullopt;
}

void InputQueue::forget_before(std::uint32_t tick) {
  std::erase_if(writes_, [&](const Write& write) { return write.tick < tick; });
  if (pads_.empty()) return;
  const std::uint32_t first = std::clamp(tick, first_, end() - 1);
  pads_.erase(pads_.begin(), pads_.begin() + (first - first_));
  first_ = first;
}

void InputQueue::save(emulator::Bytes& snapshot) const {
  emulator::put(snapshot, first_);
  emulator::put_vector(snapshot, pads_);
  emulator::put_vector(snapshot, writes_);
}

void InputQueue::load(emulator::ByteView& snapshot) {
  emulator::take(snapshot, first_);
  emulator::take_vector(snapshot, pads_);
  emulator::take_vector(snapshot, writes_);
}

}  // namespace framelock::machines
