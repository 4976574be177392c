#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

namespace framelock::client {

// Keeps the latest round trips to the server. Both figures are 0 until there are enough.
class Ping {
 public:
  void add(std::uint32_t trip_ms) { trips_[count_++ % trips_.size()] = std::max(trip_ms, 1U); }

  std::uint32_t typical_ms() const { return ranked(trips_.size() / 2); }

  // Skips the two slowest trips, so that one hiccup does not set a whole game's input delay.
  std::uint32_t slow_ms() const { return ranked(trips_.size() - 3); }

 private:
  std::uint32_t ranked(std::size_t rank) const {
    if (count_ < trips_.size()) return 0;
    auto sorted = trips_;
    std::ranges::sort(sorted);
    return sorted[rank];
  }

  std::array<std::uint32_t, 16> trips_{};
  std::size_t count_ = 0;
};

}  // namespace framelock::client
