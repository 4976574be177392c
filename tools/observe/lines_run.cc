#include "tools/observe/lines_run.h"

namespace framelock::observe {
using symbols::LineTable;

void LinesRun::add(const LineTable& table, std::span<const Hit> hits) {
  for (const Hit& hit : hits) {
    const std::size_t branch = table.branch_at(hit.address);
    if (branch != LineTable::none) {
      branch_ways.insert({branch, hit.way == Hit::jumped});
    } else if (hit.way == Hit::skipped) {
      // In ARM code, the body of a short `if` is passed through with a false condition.
      continue;
    }
    for (const LineTable::Start& start : table.starts_at(hit.address)) {
      std::uint32_t& frame = lines[start.line];
      if (frame == 0 || (hit.frame != 0 && hit.frame < frame)) frame = hit.frame;
      if (start.enters_function) functions.insert(table.lines[start.line].function);
    }
  }
}

}  // namespace framelock::observe
