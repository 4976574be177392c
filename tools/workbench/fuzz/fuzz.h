#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "tools/workbench/budget.h"
#include "tools/workbench/fuzz/inspector.h"

namespace framelock::workbench {

struct FuzzOptions {
  std::uint64_t seed = 1;
  std::uint64_t frames = 5'000'000;  // in all
  std::vector<formats::Condition> nevers = {};
  Budget budget = {};
  // Told the number of frames played.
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

FuzzResult fuzz(const machines::GamePointer& game, const FuzzOptions& options);

}  // namespace framelock::workbench
