#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "tools/search/budget.h"
#include "tools/search/fuzz/column_coverage.h"
#include "tools/search/fuzz/inspector.h"

namespace framelock::search {

struct FuzzOptions {
  std::uint64_t seed = 1;
  std::uint64_t frames = 5'000'000;  // in all
  std::vector<formats::Condition> nevers = {};
  Budget budget = {};
  // This is called with the number of frames played.
  std::function<void(std::uint64_t)> on_progress = [](std::uint64_t) {};
};

struct Finding {
  Violation violation;
  Inputs inputs;  // shrunk, and ending on the frame at fault
};

struct FuzzResult {
  std::optional<Finding> finding;  // what the first run to break a rule did
  std::uint64_t frames = 0;        // fewer than were asked for, if the time ran out
};

// A `never` whose column could not be read on any frame is a finding too, with no inputs.
FuzzResult fuzz(const machines::GamePointer& game, const FuzzOptions& options);

// This overload takes the coverage of each `never` from earlier play, and adds to it.
FuzzResult fuzz(const machines::GamePointer& game, const FuzzOptions& options,
                std::span<ColumnCoverage> coverage);

// Returns how many frames may be played to shrink one finding.
std::uint64_t shrinking_frames(const machines::Traits& traits);

}  // namespace framelock::search
