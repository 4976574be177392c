#pragma once

// What a loop needs to play at the console's own speed until it is told to stop.

#include <algorithm>
#include <chrono>
#include <csignal>

#include "tools/gba/emulator/console.h"

namespace framelock::play {

class FrameClock {
 public:
  using Clock = std::chrono::steady_clock;

  // When the next frame is due.
  Clock::time_point next() {
    return due_ = std::max(due_ + frame_time, Clock::now() - longest_catch_up);
  }

 private:
  // 59.7275 frames a second.
  static constexpr Clock::duration frame_time = std::chrono::nanoseconds(
      std::nano::den * gba::cycles_per_frame / emulator::Console::cycles_per_second);
  // After a longer hitch the game carries on instead of racing to catch up.
  static constexpr Clock::duration longest_catch_up = 4 * frame_time;

  Clock::time_point due_ = Clock::now();
};

inline volatile std::sig_atomic_t told_to_stop = 0;

inline void catch_stop_signals() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    std::signal(signal, [](int) { told_to_stop = 1; });
  }
}

}  // namespace framelock::play
