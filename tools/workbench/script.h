#pragma once

#include <optional>
#include <span>
#include <vector>

#include "tools/formats/replay.h"
#include "tools/harness/play.h"

namespace framelock::workbench {

// A replay's holds and `expect` lines, kept in memory to be played many times.
struct Script {
  explicit Script(formats::Replay loaded);

  formats::Replay replay;
  // Up to the last `expect`, as nothing after it can fail. Empty if there is none.
  std::vector<formats::Step> steps;
};

std::optional<harness::FailedExpect> first_failure(std::span<const formats::Step> steps,
                                                   const sim::Rules& rules, int player_count);

}  // namespace framelock::workbench
