#pragma once

// The part of the seam for play in real time.

#include <functional>
#include <optional>

#include "tools/gba/emulator/console_group.h"
#include "tools/machines/input_track.h"
#include "tools/machines/machine.h"

namespace framelock::machines {

// A console for each player, run by the video frame. Each takes its buttons at its own ticks, just
// as in a replay, so those buttons as a replay give the same game.
class LiveMachine {
 public:
  virtual ~LiveMachine() = default;

  // These have the picture, the sound, the hashes and the snapshots.
  virtual emulator::ConsoleGroup& consoles() = 0;

  // Each console takes its ticks from the track. Past its end it takes `held`, which is added to
  // it.
  virtual void run_frame(InputTrack& track, const sim::Pads& held) = 0;
  // The handler is called when a console stands at a sync point, and is about to take a tick of the
  // track. It must not throw.
  using TickHandler = std::function<void(std::size_t seat)>;
  void on_tick(TickHandler handler) { on_tick_ = std::move(handler); }
  // Returns how many ticks that seat has taken since it went live.
  virtual std::uint32_t ticks(std::size_t seat) const = 0;
  // Returns what would fail a replay by now. Only a crash ends play.
  virtual std::optional<Fault> fault() = 0;

  Ticks all_ticks() {
    Ticks all{};
    for (std::size_t seat = 0; seat < consoles().size(); ++seat) all[seat] = ticks(seat);
    return all;
  }

  // All consoles draw at first. Drawing is most of a frame's cost, and changes nothing else.
  void stop_drawing() {
    for (std::size_t seat = 0; seat < consoles().size(); ++seat)
      consoles()[seat].skip_drawing(true);
  }

 protected:
  TickHandler on_tick_;
};

}  // namespace framelock::machines
