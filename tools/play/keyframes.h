#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "tools/gba/emulator/snapshot.h"
#include "tools/machines/live_machine.h"

namespace framelock::play {

// Snapshots along a game, close enough that any moment is quick to reach, in bounded memory.
class Keyframes {
 public:
  // Call this after each video frame. `frame` counts them, and the first must be 0.
  void offer(machines::LiveMachine& machine, std::uint32_t frame);

  // Returns the video frame of the last keyframe at which the first seat had at most so many ticks.
  std::uint32_t frame_before(std::uint32_t ticks) const { return find(ticks).frame; }
  void restore_before(std::uint32_t ticks, machines::LiveMachine& machine);

  void drop_after(std::uint32_t frame);

 private:
  struct Keyframe {
    std::uint32_t frame = 0;
    std::uint32_t ticks = 0;
    std::shared_ptr<const emulator::Bytes> base;
    emulator::Bytes difference;
  };

  const Keyframe& find(std::uint32_t ticks) const;
  std::size_t bytes() const;
  void thin_out();

  std::vector<Keyframe> kept_;
  std::uint32_t frames_apart_ = 30;
  emulator::Bytes whole_;
};

}  // namespace framelock::play
