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

  explicit ScreenCapture(TunedPointer game);

  // Returns what each seat shows of that tick's work. Builds that differ only in speed give the
  // same pixels, unless the tick is "frame".
  std::vector<Screen> capture(const Moment& moment);

 private:
  void load_painters(const Moment& moment);

  RomRunner runner_;   // which plays up to the moment
  RomRunner painter_;  // whose consoles are on no cable, so that each can stop alone
};

}  // namespace framelock::machines
