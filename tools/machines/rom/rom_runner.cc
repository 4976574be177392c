#include "tools/machines/rom/rom_runner.h"

#include <fmt/core.h>

#include "tools/base/file.h"
#include "tools/machines/rom/diagnosis.h"

namespace framelock::machines {
namespace {

// Setting a port up may take it through any mode.
constexpr std::uint32_t max_frames_uncarried = 2;

std::vector<emulator::Console::Options> options_for(const LoadedRom& rom, bool draws) {
  const bool is_multiboot = rom.files.is_multiboot;
  const auto overlays =
      rom.files.symbols ? rom.files.symbols->image().overlays() : std::vector<symbols::Overlay>();
  std::vector<emulator::Console::Options> options;
  options.reserve(rom.saves.size());
  for (const emulator::Bytes& save : rom.saves) {
    options.push_back({draws, save, is_multiboot, rom.sync, overlays});
  }
  return options;
}

bool is_in_rom(std::uint32_t address) {
  return address - symbols::cartridge_start < emulator::Console::max_rom_bytes;
}

void apply(const symbols::Patch& patch, emulator::Console& console) {
  for (std::uint32_t address = patch.address; const std::uint8_t byte : patch.bytes) {
    console.poke(address++, byte);
  }
}

}  // namespace

RomRunner::RomRunner(TunedPointer game, bool draws)
    : game_(std::move(game)),
      consoles_(rom().files.image, options_for(rom(), draws)),
      key_fates_(rom().keys.size()) {
  if (seats() > 1) consoles_.cable().set_drop_percent(game_->drop_percent);
  for (std::size_t seat = 0; seat < seats(); ++seat) {
    consoles_[seat].on_sync([this, seat] { return sync(seat); });
    // Start-up code may copy from the ROM, and it overwrites RAM.
    apply_tuning(seat, true);
  }
}

bool RomRunner::run_frame(const Keypad& keypad) {
  keypad_ = &keypad;
  const bool is_whole = consoles_.run_frame();
  for (std::size_t seat = 0; seat < seats() && !is_whole; ++seat) {
    if (const auto& crash = consoles_[seat].crash())
      fail(seat, describe_crash(rom(), *crash), false);
  }
  if (seats() > 1) {
    complaint_ = consoles_.cable().complaint();
    frames_uncarried_ = complaint_ ? frames_uncarried_ + 1 : 0;
  }
  return is_whole;
}

bool RomRunner::sync(std::size_t seat) {
  if (!rom().is_at_tick(consoles_[seat])) return true;
  apply_tuning(seat, false);
  const std::optional<sim::Pad> pad = (*keypad_)(seat);
  if (!pad) return false;
  counts_[seat] = {ticks(seat) + 1, consoles_[seat].video_frame(), lag_frames(seat)};
  consoles_[seat].hold(*pad);
  return true;
}

std::uint32_t RomRunner::lag_frames(std::size_t seat) const {
  const Count& count = counts_[seat];
  const std::uint32_t frames = consoles_[seat].video_frame() - count.frame_of_last_tick;
  return count.lag_frames + (count.ticks > 0 && frames > 1 ? frames - 1 : 0);
}

void RomRunner::check_progress() const {
  if (complaint_ && frames_uncarried_ > max_frames_uncarried) {
    fail(complaint_->seat,
         fmt::format("uses the link port's {} mode, and the cable carries only multi-player mode "
                     "and normal 8- and 32-bit mode",
                     complaint_->mode),
         false);
  }
  for (std::size_t seat = 0; seat < seats(); ++seat) {
    const std::uint32_t frames = consoles_[seat].video_frame() - counts_[seat].frame_of_last_tick;
    if (frames > max_frames_without_tick)
      fail(seat, describe_silence(rom(), consoles_[seat]), true);
  }
}

void RomRunner::fail(std::size_t seat, std::string_view what, bool is_slow) const {
  Fault fault(fmt::format("{}{} {}", rom().file().rom.path.string(),
                          seats() > 1 ? fmt::format(" on console {}", seat + 1) : "", what),
              consoles_[seat].log());
  fault.is_slow = is_slow;
  throw std::move(fault);
}

void RomRunner::read(std::size_t seat, Row& row) const {
  row.read(*game_, consoles_[seat]);
  row.lag_frames = lag_frames(seat);
}

std::optional<std::string> RomRunner::write(std::size_t seat, std::size_t column,
                                            std::int64_t raw) {
  const symbols::Watch& watch = rom().watches[column - formats::first_game_column];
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
  if (is_in_rom(patch->address)) {
    return fmt::format("{} lies in ROM, so it is no part of the state; list it under [keys]", name);
  }
  apply(*patch, consoles_[seat]);
  return std::nullopt;
}

// At every tick, since a game may set its own tuning up at any time, or only then point to it.
void RomRunner::apply_tuning(std::size_t seat, bool only_in_rom) {
  for (std::size_t key = 0; key < rom().keys.size(); ++key) {
    const symbols::Watch& watch = rom().keys[key].watch;
    const std::optional<std::int64_t> wanted = game_->key_values[key];
    if (!wanted || (only_in_rom && !is_in_rom(watch.address().value_or(0)))) continue;
    symbols::Reader reader(consoles_[seat]);
    const bool is_held = reader.read(watch) == wanted;
    const auto patch = is_held ? std::nullopt : reader.patch(watch, *wanted);
    key_fates_[key].was_found |= is_held || patch;
    if (!patch) continue;
    apply(*patch, consoles_[seat]);
    ++key_fates_[key].times_put_back;
  }
}

std::optional<std::int64_t> RomRunner::read_key(std::size_t key) const {
  return symbols::Reader(consoles_[0]).read(rom().keys[key].watch);
}

std::vector<std::string> RomRunner::warnings_of_keys() const {
  constexpr std::uint32_t times_a_game_starts_afresh = 16;
  std::vector<std::string> warnings;
  for (std::size_t key = 0; key < rom().keys.size(); ++key) {
    const KeyFate fate = key_fates_[key];
    if (!game_->key_values[key]) continue;
    if (fate.was_found && fate.times_put_back <= times_a_game_starts_afresh * seats()) continue;
    warnings.push_back(fmt::format(
        "{}: {}, so the value given to {} may have had no effect",
        printable_path(rom().file().path),
        fate.was_found ? "the game keeps overwriting a key" : "a key was never in reach",
        rom().keys[key].knob.name));
  }
  return warnings;
}

void RomRunner::save(emulator::Bytes& snapshot) const {
  emulator::put(snapshot, counts_, frames_uncarried_);
  consoles_.save(snapshot);
}

void RomRunner::load(emulator::ByteView& snapshot) {
  emulator::take(snapshot, counts_, frames_uncarried_);
  consoles_.load(snapshot);
}

}  // namespace framelock::machines
