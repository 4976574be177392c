#pragma once

#include <cstdint>
#include <vector>

#include "tools/emulator/snapshot.h"
#include "tools/machines/rom/loaded_rom.h"

namespace framelock::machines {

// What one console shows at a sync point.
class RomRow {
 public:
  void read(const TunedRom& game, const symbols::Target& console);

  formats::Value value(const LoadedRom& rom, std::size_t watch) const;

  // Whether the tick came from an interrupt that struck the game at work. Such ticks go on coming
  // while the game falls behind.
  bool hides_lag() const { return hides_lag_; }

  void save(emulator::Bytes& snapshot) const;
  void load(emulator::ByteView& snapshot);

  std::int64_t lag_frames = 0;  // since power-on

 private:
  std::vector<std::int64_t> raws_;           // for each watch
  std::vector<std::size_t> unread_watches_;  // in order
  bool hides_lag_ = false;
};

}  // namespace framelock::machines
