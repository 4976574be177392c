#pragma once

// AckTracker knows which of one console's pads and hashes the server has acknowledged.

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <span>
#include <string>
#include <string_view>

#include "net/link/adapter.h"
#include "net/protocol/protocol.h"
#include "sim/engine/any_world.h"

namespace framelock::client {

class AckTracker {
 public:
  explicit AckTracker(link::Table& table) : table_(table) {}

  // Nothing after `last_frame` is sent.
  void end_at(std::uint32_t last_frame) { last_frame_ = last_frame; }
  std::uint32_t last_frame() const { return last_frame_; }

  // Starts after the pads and hashes that the server has from an earlier client of this seat.
  void carry_on_from(std::uint32_t delivered, std::uint32_t checked);

  // Takes the confirmed frames, in order: a pack's world, or the hash of each of a ROM's consoles.
  void confirm(const sim::AnyWorld& world);
  void confirm(std::span<const std::uint32_t> hashes, std::string_view state = {});

  // Returns the frame's state, or nothing once the server has checked it.
  std::string_view unchecked_state(std::uint32_t frame) const;

  // Returns the last frame whose hashes are known to be right. The match holds that frame.
  std::uint32_t agreed() const { return agreed_; }

  // Returns whether the server has acknowledged every pad and hash.
  bool is_settled() const;

  void write(wire::Sync& sync) const;

  // Returns false if the Relay cannot be true.
  [[nodiscard]] bool read(const wire::Relay& relay);

  // Returns the last frame whose hashes `write` would send.
  std::uint32_t last_hashed() const;

 private:
  struct Frame {
    std::array<std::uint32_t, sim::max_players> hashes{};
    std::string state;
  };

  std::uint32_t last_pad() const;

  link::Table& table_;
  std::uint32_t last_frame_ = UINT32_MAX;
  std::uint32_t delivered_ = 0;  // own pads that the server has
  std::uint32_t confirmed_ = 0;
  std::uint32_t checked_ = 0;  // frames whose hashes the server has
  std::uint32_t agreed_ = 0;
  std::size_t hashes_per_frame_ = 1;
  std::deque<Frame> unchecked_;
};

}  // namespace framelock::client
