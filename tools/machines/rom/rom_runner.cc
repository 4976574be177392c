#include "tools/machines/rom/rom_runner.h"

#include <fmt/core.h>

#include "tools/base/file.h"
#include "tools/machines/rom/diagnosis.h"

namespace framelock::machines {
namespace {

std::vector<emulator::ConsoleGroup::Seat> seats_of(const LoadedRom& rom, bool draws) {
  std::vector<emulator::ConsoleGroup::Seat> seats;
  seats.reserve(rom.saves.size());
  for (const emulator::Bytes& save : rom.saves) {
    seats.push_back({rom.files.image,
                     {draws, save, rom.files.is_multiboot, rom.sync, rom.overlays()},
                     rom.file().frames_per_tick,
                     rom.max_frames_without_tick()});
  }
  return seats;
}

}  // namespace

RomRunner::RomRunner(TunedPointer game, bool draws, bool has_cable)
    : game_(std::move(game)),
      consoles_(seats_of(rom(), draws), has_cable),
      key_records_(rom().keys.size()) {
  if (seats() > 1 && has_cable) consoles_.cable().set_drop_percent(game_->drop_percent);
  // Start-up code may copy from the ROM, and it overwrites RAM.
  for (std::size_t seat = 0; seat < seats(); ++seat) apply_tuning(seat, /*only_in_rom=*/true);
}

std::uint32_t RomRunner::ticks(std::size_t seat) const {
  return std::max(consoles_.ticks(seat), rom().sync.skipped) - rom().sync.skipped;
}

bool RomRunner::run_frame(const Keypad& keypad) {
  return consoles_.run_frame([&](std::size_t seat) -> std::optional<emulator::Buttons> {
    if (consoles_.ticks(seat) < rom().sync.skipped) return emulator::Buttons{};
    apply_tuning(seat, /*only_in_rom=*/false);
    const std::optional<sim::Pad> pad = keypad(seat);
    return pad ? std::optional(pad->bits) : std::nullopt;
  });
}

void RomRunner::check() const {
  if (std::optional<Fault> fault = diagnose(rom(), consoles_)) throw *std::move(fault);
}

void RomRunner::read(std::size_t seat, RomRow& row) const {
  row.read(*game_, consoles_[seat]);
  row.budget = Budget::of(consoles_, seat);
  row.first_bad = {consoles_.first_bad_access(seat),
                   consoles_[seat].first_bad_access(emulator::Accesses::stores)};
}

std::optional<std::string> RomRunner::write(std::size_t seat, std::size_t column,
                                            std::int64_t raw) {
  const symbols::Watch& watch =
      rom().watched[column - formats::first_game_column].parts.front().watch;
  const std::string& name = rom().columns[column].name;
  const std::string why =
      rom().why_unwritable(column - formats::first_game_column, consoles_[seat]);
  if (!why.empty()) {
    return fmt::format("{} cannot be set: {}", name, why);
  }
  const auto patch = symbols::Reader(consoles_[seat]).patch(watch, raw);
  if (!patch) {
    return fmt::format(
        "{} cannot be set now: it is out of scope, behind a null pointer or in a register; play on "
        "until the game has made it",
        name);
  }
  if (symbols::is_in_rom(patch->address)) {
    return fmt::format("{} lies in ROM, so it is no part of the state; list it under [keys]", name);
  }
  consoles_[seat].poke(patch->address, patch->bytes);
  return std::nullopt;
}

// This is done at every tick, since a game may set its tuning up at any time, or only then point to
// it.
void RomRunner::apply_tuning(std::size_t seat, bool only_in_rom) {
  for (std::size_t key = 0; key < rom().keys.size(); ++key) {
    const symbols::Watch& watch = rom().keys[key].watch;
    const std::optional<std::int64_t> wanted = game_->key_values[key];
    if (!wanted || (only_in_rom && !symbols::is_in_rom(watch.address().value_or(0)))) continue;
    symbols::Reader reader(consoles_[seat]);
    const bool is_held = reader.read(watch) == wanted;
    const auto patch = is_held ? std::nullopt : reader.patch(watch, *wanted);
    key_records_[key].was_found |= is_held || patch;
    if (!patch) continue;
    consoles_[seat].poke(patch->address, patch->bytes);
    ++key_records_[key].times_put_back;
  }
}

std::optional<std::int64_t> RomRunner::read_key(std::size_t key) const {
  return symbols::Reader(consoles_[0]).read(rom().keys[key].watch);
}

std::vector<std::string> RomRunner::warnings_of_keys() const {
  constexpr std::uint32_t times_a_game_starts_afresh = 16;
  std::vector<std::string> warnings;
  for (std::size_t key = 0; key < rom().keys.size(); ++key) {
    const KeyRecord record = key_records_[key];
    if (!game_->key_values[key]) continue;
    if (record.was_found && record.times_put_back <= times_a_game_starts_afresh * seats()) continue;
    warnings.push_back(fmt::format(
        "{}: {}, so the value given to {} may have had no effect",
        printable_path(rom().file().path),
        record.was_found ? "the game keeps overwriting a key" : "a key was never in reach",
        rom().keys[key].name));
  }
  return warnings;
}

}  // namespace framelock::machines
