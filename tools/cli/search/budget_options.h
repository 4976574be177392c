#pragma once

#include <chrono>
#include <vector>

#include "tools/cli/command.h"
#include "tools/search/budget.h"

namespace framelock::cli {

// When a command that is given no --time-limit has the usual one. A ROM and a program are slow.
enum class Timed : std::uint8_t { always, if_slow, if_asked };

// --time-limit, which counts from when the program started, and --memory-limit.
class BudgetOptions {
 public:
  static constexpr double usual_seconds = 20;

  explicit BudgetOptions(Timed timed) : timed_(timed) {}

  std::vector<Option> options_with(std::vector<Option> own) {
    own.insert(own.end(), {{"--time-limit", "SECONDS", &seconds_,
                            timed_ == Timed::always ? "Give up after this long; by default, 20"
                            : timed_ == Timed::if_slow
                                ? "Stop after this long; by default, 20 for a ROM or a program"
                                : "Give up after this long"},
                           {"--memory-limit", "MB", &megabytes_,
                            "Keep to this much; by default, 1024", false, 32, 262'144}});
    return own;
  }

  search::Budget budget(const machines::Traits& traits, int jobs = 0) const {
    const bool is_slow = traits.is_slow();
    // For the program, the level, one batch and an emulator.
    const int for_the_rest = std::min(is_slow ? 80 : 20, megabytes_ - 12);
    search::Budget budget{static_cast<std::size_t>(megabytes_ - for_the_rest) << 20, jobs};
    if (seconds_ >= 0 || timed_ == Timed::always || (timed_ == Timed::if_slow && is_slow)) {
      budget.has_time = [this] { return elapsed() < (seconds_ >= 0 ? seconds_ : usual_seconds); };
    }
    return budget;
  }

  // Each of several files has the whole of the time.
  void restart() { began_ = Clock::now(); }

  double elapsed() const { return std::chrono::duration<double>(Clock::now() - began_).count(); }

 private:
  using Clock = std::chrono::steady_clock;

  Timed timed_;
  double seconds_ = -1;
  int megabytes_ = 1024;
  Clock::time_point began_ = Clock::now();
};

}  // namespace framelock::cli
