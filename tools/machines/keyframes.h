#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <vector>

#include "tools/gba/emulator/snapshot.h"
#include "tools/machines/live_machine.h"

namespace framelock::machines {

// Snapshots along a game, close enough that any moment is quick to reach, in bounded memory.
class Keyframes {
 public:
  static constexpr std::size_t max_recent = 32;

  // Call this after each video frame. `frame` counts them, and the first must be 0.
  void offer(LiveMachine& machine, std::uint32_t frame);
  // Makes this frame a keyframe for a while. Of such frames, the farthest from it goes first.
  void keep_recent(LiveMachine& machine, std::uint32_t frame);

  // Returns the last keyframe up to that video frame.
  std::uint32_t last_up_to(std::uint32_t frame) const;
  // Returns the video frame of the last keyframe at which that seat had at most so many ticks.
  std::uint32_t frame_before(std::size_t seat, std::uint32_t ticks) const;
  // Restores the last keyframe up to that video frame, and returns its frame.
  std::uint32_t restore(std::uint32_t frame, LiveMachine& machine);

  void drop_after(std::uint32_t frame);

 private:
  struct Keyframe {
    std::uint32_t frame = 0;
    Ticks ticks{};
    std::shared_ptr<const emulator::Bytes> base;
    emulator::Bytes difference;
  };

  const Keyframe& lasting_up_to(std::uint32_t frame) const;
  std::size_t bytes() const;
  void thin_out();

  std::vector<Keyframe> kept_;
  std::map<std::uint32_t, emulator::Bytes> recent_;  // whole snapshots, by frame
  std::uint32_t frames_apart_ = 30;
  emulator::Bytes whole_;
};

}  // namespace framelock::machines
