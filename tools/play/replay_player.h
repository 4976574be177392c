#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "tools/machines/machine.h"
#include "tools/play/input_track.h"
#include "tools/play/keyframes.h"

namespace framelock::play {

// Plays a tape on consoles. Whoever watches can go to any tick of it, and take over there.
class ReplayPlayer {
 public:
  ReplayPlayer(std::unique_ptr<machines::LiveMachine> machine, InputTrack tape);

  machines::LiveMachine& machine() { return *machine_; }
  const InputTrack& tape() const { return tape_; }

  // How many the first seat has taken.
  std::uint32_t ticks() const { return machine_->ticks(0); }
  bool is_at_end() const { return ticks() >= tape_.length(0); }

  // The crash that it has stopped at, until it goes back.
  const std::optional<machines::Fault>& fault() const { return fault_; }

  // One video frame. CatchUp the tape's end these buttons are played and recorded.
  void run_frame(const sim::Pads& held);

  // Erases the rest of the tape.
  void take_over();

  // To the video frame in which tick `target` is taken, or as near as the tape goes. It makes no
  // sound.
  void seek(std::uint32_t target);

 private:
  void set_drawn(bool is_drawn);

  std::unique_ptr<machines::LiveMachine> machine_;
  InputTrack tape_;
  Keyframes keyframes_;
  std::uint32_t frame_ = 0;  // of video
  std::optional<machines::Fault> fault_;
};

}  // namespace framelock::play
