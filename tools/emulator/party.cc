#include "tools/emulator/party.h"

#include <algorithm>

namespace framelock::emulator {

Party::Party(std::span<const Bytes> roms, Console::Options options) {
  std::vector<Console*> linked;
  for (const Bytes& rom : roms) linked.push_back(&consoles_.emplace_back(rom, options));
  if (linked.size() > 1) cable_.emplace(linked);
}

void Party::run_frame() {
  if (cable_) return cable_->run_frame();
  consoles_.front().run_frame();
}

std::vector<std::int16_t> Party::take_sound() {
  std::vector<std::int16_t> mix;
  for (Console& console : consoles_) {
    const std::vector<std::int16_t> samples = console.take_sound();
    if (&console == &consoles_.front()) mix.resize(samples.size());
    for (std::size_t i = 0; i < std::min(mix.size(), samples.size()); ++i) {
      mix[i] = static_cast<std::int16_t>(std::clamp(mix[i] + samples[i], INT16_MIN, INT16_MAX));
    }
  }
  return mix;
}

sim::Pad Party::start_when_ready() const {
  const bool ready = consoles_.front().probe().players_ready == size();
  return ready ? sim::Pad{}.with(sim::Button::start) : sim::Pad{};
}

}  // namespace framelock::emulator
