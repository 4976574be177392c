#include "tools/machines/rom/rom_machine.h"

#include <fmt/core.h>

#include "tools/base/error.h"
#include "tools/base/file.h"

namespace framelock::machines {
using formats::first_game_column;

RomMachine::RomMachine(TunedPointer game)
    : Machine(game->rom->columns), runner_(std::move(game), false), rows_(runner_.seats()) {}

void RomMachine::step(const sim::Pads& pads) {
  screens_.clear();
  memory_.pads = pads;
  advance(pads);
  was_ever_read_.resize(runner_.rom().watches.size());
  for (std::size_t seat = 0; seat < rows_.size(); ++seat) {
    rows_[seat].check_keys(runner_.rom());
    if (rows_[seat].hides_lag()) memory_.has_hidden_lag[seat] = 1;
    for (std::size_t watch = 0; watch < was_ever_read_.size(); ++watch) {
      if (rows_[seat].has_value(watch)) was_ever_read_[watch] = true;
    }
  }
}

formats::Value RomMachine::read(std::size_t seat, std::size_t column) const {
  const LoadedRom& rom = runner_.rom();
  const std::size_t watch = column - first_game_column;
  if (watch < rom.watches.size()) return rows_[seat].value(rom, watch);
  if (memory_.has_hidden_lag[seat] != 0) {
    throw InputError(
        rom.file().path, rom.file().tick_line,
        R"(lag_frames cannot be measured: the ticks come from an interrupt handler, which runs on )"
        R"(time even while the game is behind; write tick = "call FUNCTION", with one that the main )"
        "loop calls");
  }
  return {rows_[seat].lag_frames - memory_.lag_before_trace[seat]};
}

void RomMachine::write(std::size_t seat, std::size_t column, std::int64_t raw) {
  // A ROM remembers the last buttons in its own way, if at all.
  if (column == formats::buttons_column) return;
  screens_.clear();
  write_watch(seat, column, raw);
}

void RomMachine::begin_trace() {
  for (std::size_t seat = 0; seat < rows_.size(); ++seat) {
    memory_.lag_before_trace[seat] = rows_[seat].lag_frames;
  }
  memory_.has_hidden_lag = {};
  was_ever_read_.clear();
}

std::vector<std::string> RomMachine::finish() {
  std::vector<std::string> warnings;
  if (!was_ever_read_.empty()) warnings = runner_.warnings_of_keys();
  if (const auto& note = runner_.rom().files.staleness) warnings.push_back(*note);
  for (std::size_t watch = 0; watch < was_ever_read_.size(); ++watch) {
    if (was_ever_read_[watch]) continue;
    warnings.push_back(fmt::format(
        "{}: {} could not be read on any frame: it was out of scope, behind a null pointer, or in "
        "an overlay that was not loaded",
        printable_path(runner_.rom().file().path), columns()[first_game_column + watch].name));
  }
  return warnings;
}

Screen RomMachine::screen(std::size_t seat) {
  if (!capture_) capture_.emplace(runner_.game());
  if (screens_.empty()) screens_ = capture_->capture(moment());
  return screens_[seat];
}

Bytes RomMachine::state_bytes() const {
  Bytes state(runner_.rom().state_size);
  for (std::uint32_t address = runner_.rom().state_address; std::uint8_t & byte : state) {
    byte = static_cast<std::uint8_t>(runner_.console(0).read(address++, 1));
  }
  return state;
}

void RomMachine::save(Bytes& bytes) const {
  whole_snapshot_.clear();
  save_consoles(whole_snapshot_);
  TunedRom::First& base = runner_.game()->base;
  std::call_once(base.once, [&] { base.snapshot = whole_snapshot_; });
  emulator::put_difference(bytes, whole_snapshot_, base.snapshot);
  emulator::put(bytes, memory_);
  for (const RomRow& row : rows_) row.save(bytes);
}

void RomMachine::load(std::span<const std::uint8_t> snapshot) {
  screens_.clear();
  emulator::take_difference(snapshot, whole_snapshot_, runner_.game()->base.snapshot);
  emulator::ByteView consoles = whole_snapshot_;
  load_consoles(consoles);
  emulator::take(snapshot, memory_);
  for (RomRow& row : rows_) row.load(snapshot);
}

}  // namespace framelock::machines
