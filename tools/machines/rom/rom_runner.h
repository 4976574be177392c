#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tools/gba/emulator/console_group.h"
#include "tools/machines/rom/loaded_rom.h"
#include "tools/machines/rom/rom_row.h"

namespace framelock::machines {

// A user's ROM on its consoles, just switched on. It reads and writes the watches, and holds the
// tuning keys to the values that they were given.
class RomRunner {
 public:
  using Keypad = std::function<std::optional<sim::Pad>(std::size_t seat)>;

  RomRunner(TunedPointer game, bool draws, bool has_cable = true);

  const TunedPointer& game() const { return game_; }
  const LoadedRom& rom() const { return *game_->rom; }
  emulator::ConsoleGroup& consoles() { return consoles_; }
  const emulator::ConsoleGroup& consoles() const { return consoles_; }
  const emulator::Console& console(std::size_t seat) const { return consoles_[seat]; }
  std::size_t seats() const { return consoles_.size(); }
  std::uint32_t ticks(std::size_t seat) const;

  // Does what ConsoleGroup::run_frame does.
  bool run_frame(const Keypad& keypad);
  // Throws a Fault if a console has crashed or hung, or the cable cannot serve it.
  void check() const;

  // These two are for a console that stands at a sync point. The second returns why it could not.
  void read(std::size_t seat, RomRow& row) const;
  std::optional<std::string> write(std::size_t seat, std::size_t column, std::int64_t raw);

  std::optional<std::int64_t> read_key(std::size_t key) const;
  std::vector<std::string> warnings_of_keys() const;

  void save(emulator::Bytes& snapshot) const { consoles_.save(snapshot); }
  void load(emulator::ByteView& snapshot) { consoles_.load(snapshot); }

 private:
  // What became of a key since this was made.
  struct KeyRecord {
    bool was_found = false;
    std::uint32_t times_put_back = 0;
  };

  void apply_tuning(std::size_t seat, bool only_in_rom);

  TunedPointer game_;
  emulator::ConsoleGroup consoles_;
  std::vector<KeyRecord> key_records_;
};

}  // namespace framelock::machines
