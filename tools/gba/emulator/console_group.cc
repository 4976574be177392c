#include "tools/gba/emulator/console_group.h"

#include <algorithm>

namespace framelock::emulator {

ConsoleGroup::ConsoleGroup(std::span<const Bytes> roms, const Console::Options& options) {
  for (const Bytes& rom : roms) consoles_.emplace_back(rom, options);
  link();
}

ConsoleGroup::ConsoleGroup(const RomImage& rom, std::span<const Console::Options> options) {
  for (const Console::Options& each : options) consoles_.emplace_back(rom, each);
  link();
}

void ConsoleGroup::link() {
  std::vector<Console*> linked;
  linked.reserve(consoles_.size());
  for (Console& console : consoles_) linked.push_back(&console);
  if (linked.size() > 1) cable_.emplace(linked);
}

bool ConsoleGroup::run_frame() {
  return cable_ ? cable_->run_frame() : consoles_.front().run_frame();
}

void ConsoleGroup::save(Bytes& snapshot) const {
  for (const Console& console : consoles_) console.save(snapshot);
  if (cable_) cable_->save(snapshot);
}

void ConsoleGroup::load(ByteView& snapshot) {
  for (Console& console : consoles_) console.load(snapshot);
  if (cable_) cable_->load(snapshot);
}

std::vector<std::int16_t> ConsoleGroup::take_sound() {
  std::vector<std::int16_t> mix = consoles_[0].take_sound();
  for (std::size_t seat = 1; seat < size(); ++seat) mix_in(mix, consoles_[seat].take_sound());
  return mix;
}

void mix_in(std::vector<std::int16_t>& mix, std::span<const std::int16_t> samples) {
  for (std::size_t i = 0; i < std::min(mix.size(), samples.size()); ++i) {
    mix[i] = static_cast<std::int16_t>(std::clamp(mix[i] + samples[i], INT16_MIN, INT16_MAX));
  }
}

sim::Pad ConsoleGroup::start_when_ready() const {
  const bool ready = consoles_.front().probe().players_ready == size();
  return ready ? sim::Pad{}.with(sim::Button::start) : sim::Pad{};
}

}  // namespace framelock::emulator
