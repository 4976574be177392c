#include "tools/machines/live_machine.h"

#include <algorithm>

namespace framelock::machines {

void TickLog::run_frame(LiveMachine& machine, const sim::Pads& held) {
  machine.run_frame([&](std::size_t seat, std::uint32_t tick) {
    put(seat, tick, held[seat]);
    return held[seat];
  });
}

void TickLog::put(std::size_t seat, std::uint32_t tick, sim::Pad pad) {
  if (tick >= formats::max_replay_frames) return;
  pads_[seat].resize(tick);
  pads_[seat].push_back(pad);
}

void TickLog::cut(std::size_t seat, std::uint32_t tick) {
  pads_[seat].resize(std::min(tick, length(seat)));
}

void TickLog::fill(std::size_t seat, std::uint32_t length, sim::Pad pad) {
  pads_[seat].resize(std::min(length, formats::max_replay_frames), pad);
}

std::optional<sim::Pad> TickLog::pad(std::size_t seat, std::uint32_t tick) const {
  return tick < length(seat) ? std::optional(pads_[seat][tick]) : std::nullopt;
}

std::uint32_t TickLog::length() const {
  return std::ranges::max_element(pads_, {}, &std::vector<sim::Pad>::size)->size();
}

std::vector<formats::Hold> TickLog::holds(std::uint32_t first, std::uint32_t end) const {
  std::vector<formats::Hold> holds;
  for (std::uint32_t tick = first; tick < std::min(end, length()); ++tick) {
    sim::Pads pads{};
    for (std::size_t seat = 0; seat < pads_.size(); ++seat) {
      pads[seat] = pad(seat, tick).value_or(sim::Pad{});
    }
    append(holds, pads, 1);
  }
  return holds;
}

}  // namespace framelock::machines
