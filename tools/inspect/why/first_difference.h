#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tools/inspect/why/exclusive_lines.h"
#include "tools/inspect/why/named_value.h"
#include "tools/observe/writes.h"

namespace framelock::inspect {

// Where two builds of a game first differ under one replay. Each pair has the old build first.
struct FirstDifference {
  // A variable that already differs when the search begins, as a constant may.
  struct InitialDifference {
    std::string name;
    std::array<std::string, 2> values;
    symbols::SourceLine declaration;
  };

  bool is_found() const { return !values[0].empty() || faults[0] || faults[1]; }

  std::size_t variables_compared = 0;
  std::vector<InitialDifference> initial;
  std::vector<std::string> timing_dependent;  // variables, which are left out

  // These are of the frame on which they first differ, which is below 1 before the trace.
  std::int64_t frame = 0;
  std::size_t seat = 0;
  std::size_t differing = 0;  // variables, of which `values` has the first few
  std::array<std::vector<NamedValue>, 2> values;
  std::array<observe::TickWrites, 2> writes;
  std::array<std::optional<machines::Fault>, 2> faults;  // if no variable differed before
  std::array<std::vector<ExclusiveLines>, 2> exclusive_lines;
  std::vector<symbols::SourceLine> changed_lines;  // of the new build, the likeliest first
};

struct DifferenceSearch {
  std::optional<std::size_t> seat;        // by default, all
  std::optional<std::uint32_t> from;      // a frame; by default, the first tick after power-on
  std::span<const std::string> patterns;  // parts of the paths to compare; by default, all
};

// Throws InputError.
FirstDifference find_first_difference(const formats::Replay& replay,
                                      const std::array<observe::Build, 2>& builds,
                                      const DifferenceSearch& search);

}  // namespace framelock::inspect
