#pragma once

#include <chrono>

#include "tools/cli/command.h"

namespace framelock::cli {

// --time-limit, which counts from when the program started.
class TimeLimit {
 public:
  Option option() {
    return {"--time-limit", "SECONDS", &seconds_, "Give up after this long; by default, 20"};
  }

  double elapsed() const { return std::chrono::duration<double>(Clock::now() - began_).count(); }
  bool has_passed() const { return elapsed() >= seconds_; }

 private:
  using Clock = std::chrono::steady_clock;

  double seconds_ = 20;
  Clock::time_point began_ = Clock::now();
};

}  // namespace framelock::cli
