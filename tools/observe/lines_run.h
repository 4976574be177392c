#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <span>

#include "tools/gba/symbols/line_table.h"
#include "tools/observe/code_log.h"

namespace framelock::observe {

// What some play has run, as indices into a line table.
struct LinesRun {
  struct BranchWay {
    std::size_t branch = 0;
    bool is_taken = false;

    auto operator<=>(const BranchWay&) const = default;
  };

  LinesRun() = default;
  LinesRun(const symbols::LineTable& table, std::span<const Hit> hits) { add(table, hits); }

  void add(const symbols::LineTable& table, std::span<const Hit> hits);

  // Each has the first frame that runs it, or 0 if it is run only before the trace.
  std::map<std::size_t, std::uint32_t> lines;
  std::set<std::size_t> functions;
  std::set<BranchWay> branch_ways;
};

}  // namespace framelock::observe
