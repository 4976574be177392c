#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "tests/net/fake/clock.h"
#include "tests/net/fake/random.h"

namespace framelock::testing {

// One client's place on the network. Its path to the server is the same in both directions.
struct Conditions {
  Time round_trip{};
  Time jitter{};  // each packet is up to this much early or late, so datagrams overtake each other
  int loss_percent = 0;
  int duplicate_percent = 0;
  int drift_ppm = 0;  // how much longer the client's frames are
  bool blocks_datagrams = false;
  std::int64_t bits_per_second = 0;  // 0 for no limit
  // Real TCP gives up its speed to heavy loss, and is slow to notice the end of an outage. Without
  // this it has no congestion window, and every timeout is a round trip and 200 ms.
  bool tcp_backs_off = true;
  std::optional<std::size_t> lanes = {};  // a browser has this many, and no UDP
};

enum class Direction : std::uint8_t { up, down };

// Decides what becomes of each packet between one client and the server.
class Path {
 public:
  Path(Clock& its_clock, Random& random, const Conditions& its_conditions)
      : clock(its_clock), conditions(its_conditions), random_(random) {}

  // Nothing gets through for so long.
  void partition(Time length) { partitioned_until_ = clock.now + length; }

  // Returns how long a packet that is sent now takes, or nothing if it is lost.
  std::optional<Time> carry(Direction direction, std::size_t payload_bytes) {
    constexpr std::int64_t header_bytes = 80;
    constexpr std::chrono::seconds longest_queue{1};
    Time& free_at = free_at_[static_cast<std::size_t>(direction)];
    if (clock.now < partitioned_until_ || free_at - clock.now > longest_queue) return std::nullopt;
    free_at = std::max(free_at, clock.now);
    if (conditions.bits_per_second != 0) {
      const std::int64_t bits = 8 * (static_cast<std::int64_t>(payload_bytes) + header_bytes);
      free_at += Time(std::chrono::seconds(bits)) / conditions.bits_per_second;
    }
    if (random_.chance(conditions.loss_percent)) return std::nullopt;
    const Time jitter(random_.between(-conditions.jitter.count(), conditions.jitter.count()));
    return free_at - clock.now + std::max(conditions.round_trip / 2 + jitter, Time{});
  }

  Clock& clock;
  const Conditions& conditions;

 private:
  Random& random_;
  Time partitioned_until_{};
  std::array<Time, 2> free_at_{};  // when each direction's queue will be empty
};

}  // namespace framelock::testing
