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

std::vector<formats::Hold> TickLog::holds() const {
  std::size_t ticks = 0;
  for (const auto& each : pads_) ticks = std::max(ticks, each.size());
  std::vector<formats::Hold> holds;
  sim::Pads pads{};
  for (std::size_t tick = 0; tick < ticks; ++tick) {
    for (std::size_t seat = 0; seat < pads_.size(); ++seat) {
      if (tick < pads_[seat].size()) pads[seat] = pads_[seat][tick];
    }
    append(holds, pads, 1);
  }
  return holds;
}

}  // namespace framelock::machines
