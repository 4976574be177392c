#pragma once

#include <cstddef>
#include <deque>
#include <optional>
#include <span>
#include <vector>

#include "tools/emulator/console.h"
#include "tools/emulator/serial.h"

namespace framelock::emulator {

// One console, or up to four on a cable, just switched on.
class Party {
 public:
  // A ROM for each console.
  Party(std::span<const Bytes> roms, Console::Options options);
  Party(const Bytes& rom, std::size_t size, Console::Options options)
      : Party(std::vector(size, rom), options) {}

  std::size_t size() const { return consoles_.size(); }
  Console& operator[](std::size_t seat) { return consoles_[seat]; }
  Cable& cable() { return cable_.value(); }

  void run_frame();

  // Every console's, mixed.
  std::vector<std::int16_t> take_sound();

  // What the first player would press in the lobby to start as soon as everyone is there.
  sim::Pad start_when_ready() const;

 private:
  std::deque<Console> consoles_;
  std::optional<Cable> cable_;
};

}  // namespace framelock::emulator
