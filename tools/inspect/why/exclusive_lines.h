#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <vector>

#include "tools/gba/symbols/source_line.h"
#include "tools/observe/build.h"
#include "tools/observe/rerun.h"

namespace framelock::inspect {

// Lines of one function that one build ran in a tick, and the other did not.
struct ExclusiveLines {
  std::vector<symbols::SourceLine> lines;
  // Both ran this line, and it led to the others.
  std::optional<symbols::SourceLine> after;
};

// What two builds ran in one tick.
struct TickLines {
  std::array<std::vector<ExclusiveLines>, 2> exclusive;  // in the order in which they ran
  std::array<std::set<std::uint32_t>, 2> instructions;
};

// A fault ends a side's tick.
TickLines find_exclusive_lines(const std::array<observe::Build, 2>& builds,
                               std::array<observe::Rerun, 2>& reruns, std::size_t seat,
                               std::uint32_t ticks);

}  // namespace framelock::inspect
