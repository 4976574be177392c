#pragma once

#include <fmt/core.h>

#include <atomic>
#include <chrono>
#include <memory>
#include <vector>

#include "tools/cli/command.h"
#include "tools/search/budget.h"
#include "tools/verify/report/terminal.h"

namespace framelock::cli {

// Says when the default time limit applies if --time-limit is absent. ROMs and programs are slow.
enum class Timed : std::uint8_t { always, if_slow, if_asked };

// Holds --time-limit, which counts from the start of the program, and --memory-limit.
class BudgetOptions {
 public:
  static constexpr double default_seconds = 20;

  explicit BudgetOptions(Timed timed) : timed_(timed) {}

  std::vector<Option> options_with(std::vector<Option> own) {
    own.insert(
        own.end(),
        {{"--time-limit", "SECONDS", &seconds_,
          timed_ == Timed::always ? "Stop searching after this long, for each file; by default, 20"
          : timed_ == Timed::if_slow ? "Stop searching after this long; by default, 20 for a ROM "
                                       "or a program, and else no limit"
                                     : "Stop searching after this long; by default, no limit"},
         {"--memory-limit", "MB", &megabytes_, "The most memory for a search, in megabytes", false,
          32, 262'144}});
    return own;
  }

  // The budget runs out once this share of the time limit has passed.
  search::Budget budget(const machines::Traits& traits, int jobs = 0, double share = 1) const {
    const bool is_slow = traits.is_slow();
    // These megabytes are kept for the program, the level, one batch and an emulator.
    const int reserved = std::min(is_slow ? 80 : 20, megabytes_ - 12);
    search::Budget budget{static_cast<std::size_t>(megabytes_ - reserved) << 20, jobs};
    if (seconds_ >= 0 || timed_ == Timed::always || (timed_ == Timed::if_slow && is_slow)) {
      budget.has_time = [this, share] {
        return elapsed() < share * (seconds_ >= 0 ? seconds_ : default_seconds);
      };
    }
    return budget;
  }

  // Returns the budget, made to show the seconds that have passed whenever a search looks at it.
  search::Budget showing_time(search::Budget budget, const report::StatusLine& status,
                              std::string_view activity) const {
    budget.has_time = [this, &status, activity, has_time = budget.has_time,
                       shown = std::make_shared<std::atomic<int>>(-1)] {
      const auto seconds = static_cast<int>(elapsed());
      if (shown->load() != seconds && shown->exchange(seconds) != seconds)
        status.show(fmt::format("{}, {} s", activity, seconds));
      return has_time();
    };
    return budget;
  }

  bool is_time_limit_given() const { return seconds_ >= 0; }

  // Restarts the clock, so that each of several files gets the whole time limit.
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
