#pragma once

#include <cstddef>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "tools/observe/build.h"
#include "tools/observe/lines_run.h"

namespace framelock::search {

// Holds indices into a line table.
using LineSet = std::set<std::size_t>;

LineSet lines_of(const observe::LinesRun& run);
LineSet without(const LineSet& lines, const LineSet& others);

// Returns exactly the lines that these steps run after the game's set-up, on any console.
LineSet lines_run_by(const machines::Playable& playable, std::span<const formats::Step> steps,
                     const symbols::LineTable& table);

// Holds lines of one function that have no other line of code between them.
struct LineRange {
  // Returns text such as "12-15", or "20".
  std::string text(const symbols::LineTable& table) const;

  std::size_t first = 0;
  std::size_t last = 0;
};

std::vector<LineRange> ranges_of(const LineSet& lines, const symbols::LineTable& table);

// Returns text for each function, such as "src/hero.c:12-15, 20 in jump". It is safe to print.
std::vector<std::string> list_lines(const LineSet& lines, const symbols::LineTable& table,
                                    const observe::SourceTree& sources);

}  // namespace framelock::search
