#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <functional>
#include <tuple>
#include <utility>
#include <vector>

#include "net/protocol/protocol.h"

namespace framelock::testing {

using protocol::Time;

// A clock that jumps from one event to the next. Events of one moment stay in order.
class Clock {
 public:
  void after(Time delay, std::function<void()> event) {
    events_.push_back({now + delay, ++count_, std::move(event)});
    std::ranges::push_heap(events_, is_later);
  }

  // Returns whether `is_done` came true in time.
  bool run_until(const std::function<bool()>& is_done, Time most) {
    for (const Time end = now + most; now < end && !events_.empty() && !is_done();) {
      std::ranges::pop_heap(events_, is_later);
      const Event event = std::move(events_.back());
      events_.pop_back();
      now = event.at;
      event.run();
    }
    return is_done();
  }

  void run_for(Time length) {
    run_until([] { return false; }, length);
  }

  Time now = std::chrono::hours(1);

 private:
  struct Event {
    Time at;
    std::uint64_t number;
    std::function<void()> run;
  };

  static constexpr auto is_later = [](const Event& a, const Event& b) {
    return std::tie(a.at, a.number) > std::tie(b.at, b.number);
  };

  std::vector<Event> events_;  // a heap
  std::uint64_t count_ = 0;
};

}  // namespace framelock::testing
