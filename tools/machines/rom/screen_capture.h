#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "tools/machines/interfaces.h"
#include "tools/machines/rom/rom_runner.h"

namespace framelock::machines {

// Consoles that draw, and that play on from a snapshot so that the traced ones need not.
class ScreenCapture {
 public:
  // How to reach the moment to be shown.
  struct Moment {
    emulator::Bytes snapshot;  // of a runner, at or before it
    std::uint32_t ticks = 0;   // that each console has then taken
    std::function<sim::Pad(RomRunner& runner, std::size_t seat)> keypad;
  };

  explicit ScreenCapture(TunedPointer game) : runner_(std::move(game), true) {}

  // Returns each seat's first whole frame after that tick's work. A console that crashes or hangs
  // first gives what it last drew.
  std::vector<Screen> capture(const Moment& moment);

 private:
  Screen screen(std::size_t seat) const;
  int frames_until_shown(std::size_t seat) const;

  RomRunner runner_;
};

}  // namespace framelock::machines
