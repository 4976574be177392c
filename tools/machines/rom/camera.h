#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "tools/machines/rom/rig.h"

namespace framelock::machines {

// Consoles that draw, and that play on from a snapshot so that the traced ones need not.
class Camera {
 public:
  // How to reach the moment to be shown.
  struct Cue {
    emulator::Bytes snapshot;  // of a rig, at or before it
    std::uint32_t ticks = 0;   // that each console has then taken
    std::function<sim::Pad(Rig& rig, std::size_t seat)> deal;
  };

  explicit Camera(TunedPointer game) : rig_(std::move(game), true) {}

  // Each seat's first whole frame after that tick's work. A console that crashes or hangs first
  // gives what it last drew.
  std::vector<Screen> film(const Cue& cue);

 private:
  Screen screen(std::size_t seat) const;
  int frames_until_shown(std::size_t seat) const;

  Rig rig_;
};

}  // namespace framelock::machines
