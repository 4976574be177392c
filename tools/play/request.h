#pragma once

#include <cstdint>

namespace framelock::play {

// What the user asks of the session, and not of the game.
enum class Request : std::uint8_t {
  quit,
  freeze,
  advance,
  restart,
  full_screen,
  // These seek.
  step_back,
  skip_back,
  skip_on,
  leap_back,
  leap_on,
  to_start,
  to_end,
};

}  // namespace framelock::play
