#pragma once

#include <cstddef>
#include <deque>
#include <optional>
#include <span>
#include <vector>

#include "tools/gba/emulator/cable.h"
#include "tools/gba/emulator/console.h"

namespace framelock::emulator {

// Adds another console's samples to these.
void mix_in(std::vector<std::int16_t>& mix, std::span<const std::int16_t> samples);

// One console, or up to four on a cable, just switched on.
class ConsoleGroup {
 public:
  // A ROM for each console.
  ConsoleGroup(std::span<const Bytes> roms, const Console::Options& options);
  // Options for each.
  ConsoleGroup(const RomImage& rom, std::span<const Console::Options> options);
  ConsoleGroup(ByteView rom, std::size_t size, const Console::Options& options)
      : ConsoleGroup(RomImage(rom), std::vector(size, options)) {}

  std::size_t size() const { return consoles_.size(); }
  Console& operator[](std::size_t seat) { return consoles_[seat]; }
  const Console& operator[](std::size_t seat) const { return consoles_[seat]; }
  Cable& cable() { return cable_.value(); }

  // False after a crash, or if a lone console stopped at a sync point. Linked ones must not.
  bool run_frame();

  // Exact, also in the middle of a transfer.
  void save(Bytes& snapshot) const;
  void load(ByteView& snapshot);

  // Every console's, mixed.
  std::vector<std::int16_t> take_sound();

  // What the first player would press in the lobby to start as soon as everyone is there.
  sim::Pad start_when_ready() const;

 private:
  void link();

  std::deque<Console> consoles_;
  std::optional<Cable> cable_;
};

}  // namespace framelock::emulator
