#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "sim/tick.h"
#include "tools/formats/condition.h"
#include "tools/formats/owned_pack.h"
#include "tools/workbench/inputs.h"

namespace framelock::workbench {

struct FuzzOptions {
  std::uint64_t seed = 1;
  std::uint64_t frames = 5'000'000;  // in all
  int player_count = 1;
  std::vector<formats::Condition> nevers = {};
  int jobs = 0;  // one for each core; it changes nothing but the speed
  // Told the number of frames played.
  std::function<void(std::uint64_t)> on_progress = [](std::uint64_t) {};
  // The core under test.
  std::function<void(sim::World&, const sim::Rules&, const sim::Pads&)> tick = sim::tick;
};

struct Violation {
  enum class Kind : std::uint8_t { inside_solid, through_solid, copy_differs, never };

  Kind kind = Kind::never;
  std::size_t seat = 0;
  sim::World world;              // after the frame at fault
  formats::Condition condition;  // the one of `nevers` that came true
};

struct Finding {
  Violation violation;
  Inputs inputs;  // shrunk, and ending on the frame at fault
};

// What the first run to break a rule did.
std::optional<Finding> fuzz(const formats::OwnedPack& game, const FuzzOptions& options);

}  // namespace framelock::workbench
