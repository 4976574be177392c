#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "tools/gba/emulator/snapshot.h"
#include "tools/machines/rom/budget.h"
#include "tools/machines/rom/loaded_rom.h"

namespace framelock::machines {

// What one console shows at a sync point.
class RomRow {
 public:
  void read(const TunedRom& game, const emulator::Console& console);

  // Returns the watches that have no value, in order.
  const std::vector<std::size_t>& unread_watches() const { return unread_watches_; }

  // These throw InputError for a watch, or a key that was given a value, that is in a register.
  formats::Value value(const LoadedRom& rom, std::size_t watch) const;
  void read_values(const LoadedRom& rom, std::span<formats::Value> values) const;
  void check_keys(const LoadedRom& rom) const;

  // Returns whether the tick came from an interrupt while the game was at work. Such ticks keep
  // coming while the game falls behind.
  bool hides_lag() const { return hides_lag_; }

  void save(emulator::Bytes& snapshot) const;
  void load(emulator::ByteView& snapshot);

  Budget budget;
  FirstBad first_bad;  // of the last tick that had any

 private:
  struct StaleWatch {
    std::size_t watch = 0;
    std::size_t part = 0;
  };

  [[noreturn]] static void refuse(const LoadedRom& rom, StaleWatch stale);
  void find_refused(const TunedRom& game, symbols::Reader& reader);
  void find_registers(const TunedRom& game, const symbols::Target& console);

  std::vector<std::int64_t> raws_;           // for each watch
  std::vector<std::size_t> unread_watches_;  // in order
  std::vector<StaleWatch> stale_watches_;
  std::vector<std::size_t> lost_keys_;
  bool hides_lag_ = false;
};

}  // namespace framelock::machines
