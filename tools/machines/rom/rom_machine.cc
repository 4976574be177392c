#include "tools/machines/rom/rom_machine.h"

#include <fmt/core.h>

#include "tools/formats/file.h"

namespace framelock::machines {
using formats::first_game_column;

RomMachine::RomMachine(TunedPointer game)
    : Machine(game->rom->columns), rig_(std::move(game), false), rows_(rig_.seats()) {}

void RomMachine::step(const sim::Pads& pads) {
  forget_picture();
  memory_.watches_before = hash_of_watches();
  memory_.pads = pads;
  advance(pads);
  was_ever_read_.resize(rig_.rom().watches.size());
  for (const Rig::Row& row : rows_) {
    for (std::size_t watch = 0; watch < was_ever_read_.size(); ++watch) {
      if (row[watch] != formats::Value::unreadable) was_ever_read_[watch] = true;
    }
  }
}

formats::Value RomMachine::read(std::size_t seat, std::size_t column) const {
  const Rig::Row& row = rows_[seat];
  const std::size_t index = column - first_game_column;
  return {index + 1 < row.size() ? row[index] : row.back() - memory_.lag_before_trace[seat]};
}

void RomMachine::begin_trace() {
  for (std::size_t seat = 0; seat < rows_.size(); ++seat) {
    memory_.lag_before_trace[seat] = rows_[seat].back();
  }
  was_ever_read_.clear();
}

std::vector<std::string> RomMachine::warnings() const {
  if (was_ever_read_.empty()) return {};
  std::vector<std::string> warnings = rig_.warnings_of_keys();
  for (std::size_t watch = 0; watch < was_ever_read_.size(); ++watch) {
    if (was_ever_read_[watch]) continue;
    warnings.push_back(fmt::format(
        "{}: {} could not be read on any frame: it was out of scope, or behind a null pointer",
        formats::display(rig_.rom().file().path), columns()[first_game_column + watch].name));
  }
  return warnings;
}

std::optional<Screen> RomMachine::screen(std::size_t seat) {
  if (!camera_) camera_.emplace(rig_.game());
  if (screens_.empty()) screens_ = camera_->film(cue());
  return screens_[seat];
}

Bytes RomMachine::plain_state() const {
  Bytes state(rig_.rom().state_size);
  for (std::uint32_t address = rig_.rom().state_address; std::uint8_t & byte : state) {
    byte = static_cast<std::uint8_t>(rig_.console(0).read(address++, 1));
  }
  return state;
}

void RomMachine::save(Bytes& bytes) const {
  whole_snapshot_.clear();
  save_consoles(whole_snapshot_);
  TunedRom::First& base = rig_.game()->base;
  std::call_once(base.once, [&] { base.snapshot = whole_snapshot_; });
  emulator::put_difference(bytes, whole_snapshot_, base.snapshot);
  emulator::put(bytes, memory_);
  for (const Rig::Row& row : rows_) emulator::put_vector(bytes, row);
}

void RomMachine::load(std::span<const std::uint8_t> snapshot) {
  forget_picture();
  emulator::take_difference(snapshot, whole_snapshot_, rig_.game()->base.snapshot);
  emulator::ByteView consoles = whole_snapshot_;
  load_consoles(consoles);
  emulator::take(snapshot, memory_);
  for (Rig::Row& row : rows_) emulator::take_vector(snapshot, row);
}

std::uint64_t RomMachine::hash_of_watches() const {
  std::uint64_t hash = 0;
  for (const Rig::Row& row : rows_) {
    const std::string_view watches(reinterpret_cast<const char*>(row.data()),
                                   (row.size() - 1) * sizeof row[0]);
    hash = hash * 31 + std::hash<std::string_view>{}(watches);
  }
  return hash;
}

// No two whole states are equal, since timers run. So only what is watched tells them apart: a
// search may then miss a route, but any that it finds has been played.
std::uint64_t RomMachine::fingerprint() const {
  return hash_of_watches() * 31 + memory_.watches_before;
}

}  // namespace framelock::machines
