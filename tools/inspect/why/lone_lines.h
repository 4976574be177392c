#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "tools/gba/symbols/source_line.h"
#include "tools/observe/build.h"
#include "tools/observe/rerun.h"

namespace framelock::inspect {

// Lines of one function that one build ran in a tick, and the other did not.
struct LoneLines {
  std::vector<symbols::SourceLine> lines;
  // Both ran this line, and it led to the others.
  std::optional<symbols::SourceLine> after;
};

// Returns them for each of two builds, in the order in which they ran. A fault ends a side's tick.
std::array<std::vector<LoneLines>, 2> find_lone_lines(const std::array<observe::Build, 2>& builds,
                                                      std::array<observe::Rerun, 2>& reruns,
                                                      std::size_t seat, std::uint32_t ticks);

}  // namespace framelock::inspect
