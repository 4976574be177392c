#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <span>

#include "tools/gba/symbols/line_table.h"
#include "tools/observe/code_log.h"

namespace framelock::observe {

// Returns the statements that an instruction begins. In ARM code, the body of a short `if` is
// passed through with a false condition, and that runs none.
std::span<const symbols::LineTable::Start> statements_run(const symbols::LineTable& table,
                                                          std::uint32_t address, bool is_skipped);

// What some play has run, as indices into a line table.
struct LinesRun {
  struct BranchWay {
    std::size_t branch = 0;
    bool is_taken = false;

    auto operator<=>(const BranchWay&) const = default;
  };

  LinesRun() = default;
  LinesRun(const symbols::LineTable& table, std::span<const Hit> hits) {
    for (const Hit& hit : hits) add(table, hit);
  }

  void add(const symbols::LineTable& table, const Hit& hit);

  // Each has the first frame that runs it, or 0 if it is run only before the trace.
  std::map<std::size_t, std::uint32_t> lines;
  std::set<std::size_t> functions;
  std::set<BranchWay> branch_ways;
};

}  // namespace framelock::observe
