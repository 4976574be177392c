#pragma once

#include <cstdint>
#include <functional>

#include "tools/gba/emulator/mgba.h"

namespace framelock::emulator {

// Something that happens at a cycle of one console's time.
class Timer {
 public:
  Timer(mTiming& timing, std::function<void(std::int32_t cycles_late)> action)
      : timing_(timing), action_(std::move(action)) {}
  Timer(const Timer&) = delete;
  Timer& operator=(const Timer&) = delete;
  ~Timer() { clear(); }

  bool is_set() const { return mTimingIsScheduled(&timing_, &event_); }
  std::int32_t cycles_left() const {
    return static_cast<std::int32_t>(event_.when - mTimingCurrentTime(&timing_));
  }

  void set(std::int32_t cycles) {
    clear();
    mTimingSchedule(&timing_, &event_, cycles);
  }

  void clear() { mTimingDeschedule(&timing_, &event_); }

 private:
  static void on_event(mTiming*, void* timer, std::uint32_t cycles_late) {
    static_cast<Timer*>(timer)->action_(static_cast<std::int32_t>(cycles_late));
  }

  mTiming& timing_;
  std::function<void(std::int32_t)> action_;
  mTimingEvent event_{.context = this, .callback = on_event, .name = "framelock", .priority = 0x80};
};

}  // namespace framelock::emulator
