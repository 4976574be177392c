#pragma once

// A plan divides the network's latency between rollback and input delay, for one machine.

#include <algorithm>
#include <cstdint>

#include "net/link/packets.h"
#include "net/protocol/protocol.h"

namespace framelock::rollback {

// No more frames than this are ever played on guesses.
inline constexpr std::uint32_t max_depth = 12;

struct Plan {
  std::uint32_t input_delay = 0;
  std::uint32_t depth = 0;  // it stalls rather than guess more frames than this

  bool operator==(const Plan&) const = default;
};

// `path` is the time that a pad takes to reach another player.
inline Plan plan_for(protocol::Time path, protocol::Time frame_cost) {
  // Deeper guesses than these are often wrong enough to see.
  constexpr std::int64_t max_usual_depth = 7;
  const auto replays_within = [&](protocol::Time time) {
    return std::max<std::int64_t>(time / std::max(frame_cost, protocol::Time(1)) - 1, 0);
  };
  // The usual rollback fits in a frame. One after a lost packet may take two, which the sound's
  // buffer covers.
  const std::int64_t usual = std::min(replays_within(protocol::frame_time), max_usual_depth);
  const std::int64_t affordable = replays_within(2 * protocol::frame_time);
  // One extra frame rounds up, and one allows for the players' frames not beginning together.
  const std::int64_t latency = path / protocol::frame_time + 2;
  const std::int64_t delay = std::clamp<std::int64_t>(latency - usual, 1, link::max_input_delay);
  // Where the delay falls short, a slow rollback now and then beats a stall on every frame.
  const std::int64_t deepest = std::max(affordable, latency - delay);
  return {.input_delay = static_cast<std::uint32_t>(delay),
          .depth = static_cast<std::uint32_t>(std::clamp<std::int64_t>(deepest, 1, max_depth))};
}

}  // namespace framelock::rollback
