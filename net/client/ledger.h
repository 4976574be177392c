#pragma once

// What the server has and has not acknowledged of one console's game.

#include <cstdint>
#include <deque>

#include "net/link/adapter.h"
#include "net/protocol/protocol.h"
#include "sim/engine/any_world.h"

namespace framelock::client {

class Ledger {
 public:
  explicit Ledger(link::Table& table) : table_(table) {}

  // Nothing after `last_frame` is sent.
  void end_at(std::uint32_t last_frame) { last_frame_ = last_frame; }
  std::uint32_t last_frame() const { return last_frame_; }

  // Takes the console's confirmed states, in order.
  void confirm(const sim::AnyWorld& world) { unchecked_.push_back(world); }

  // Null unless the server has yet to agree with it.
  const sim::AnyWorld* unchecked_state(std::uint32_t frame) const;

  // The last frame on which the server has agreed with the console.
  std::uint32_t checked() const { return checked_; }

  void write(wire::Sync& sync) const;

  // Returns false if the Relay cannot be true.
  [[nodiscard]] bool read(const wire::Relay& relay);

 private:
  link::Table& table_;
  std::uint32_t last_frame_ = UINT32_MAX;
  std::uint32_t delivered_ = 0;  // own pads that the server has
  std::uint32_t checked_ = 0;
  std::deque<sim::AnyWorld> unchecked_;
};

}  // namespace framelock::client
