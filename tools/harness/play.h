#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/world.h"
#include "tools/formats/replay.h"

namespace framelock::harness {

struct FailedExpect {
  formats::Expect expect;
  std::uint32_t frame = 0;
  std::int64_t actual = 0;  // as shown

  // Such as "x > 100, but x is 96 after frame 82".
  std::string text() const;
};

// The recorded hashes last agreed with this build after one frame, and first disagreed after
// another.
struct HashMismatch {
  std::uint32_t agreed_frame = 0;
  std::uint32_t frame = 0;
};

struct Playthrough {
  static constexpr std::size_t max_failures_kept = 10;

  sim::World world;                          // at the end
  std::vector<FailedExpect> failed_expects;  // the first few
  std::size_t failed_expect_count = 0;
  std::size_t recorded_hash_count = 0;
  std::optional<HashMismatch> hash_mismatch;
};

// Sees the world after each frame, and the hold that was being played.
using FrameSink = std::function<void(const sim::World&, const formats::Hold&)>;

Playthrough play(const formats::Replay& replay, const FrameSink& on_frame = {});

// Hands the replay's trace to `write`, a piece at a time.
Playthrough write_trace(const formats::Replay& replay,
                        const std::function<void(std::string_view)>& write);

}  // namespace framelock::harness
