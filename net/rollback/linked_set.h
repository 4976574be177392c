#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "net/protocol/protocol.h"
#include "sim/world.h"

namespace framelock::rollback {

using protocol::Time;

// This holds the hash of each console's state.
using Hashes = std::array<std::uint32_t, sim::max_players>;

// A LinkedSet is all of a room's consoles on their cable. An emulator or a test's fake provides it.
class LinkedSet {
 public:
  virtual ~LinkedSet() = default;

  // Plays that video frame, counting from 1. Each is shown and heard at most once, the first time
  // that it is played, so a rollback neither repeats sound nor leaves a gap in it.
  virtual Hashes run_frame(std::uint32_t frame, const sim::Pads& pads, bool is_shown) = 0;

  // Slots count from 0 to `max_depth`.
  virtual void save(std::size_t slot) = 0;
  virtual void load(std::size_t slot) = 0;

  // Returns the time that a frame and its snapshot have recently taken.
  virtual Time frame_cost() const = 0;
};

}  // namespace framelock::rollback
