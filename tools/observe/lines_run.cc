#include "tools/observe/lines_run.h"

namespace framelock::observe {
using symbols::LineTable;

std::span<const LineTable::Start> statements_run(const LineTable& table, std::uint32_t address,
                                                 bool is_skipped) {
  if (is_skipped && table.branch_at(address) == LineTable::none) return {};
  return table.starts_at(address);
}

void LinesRun::add(const LineTable& table, const Hit& hit) {
  if (const std::size_t branch = table.branch_at(hit.address); branch != LineTable::none)
    branch_ways.insert({branch, hit.way == Hit::jumped});
  for (const auto& start : statements_run(table, hit.address, hit.way == Hit::skipped)) {
    std::uint32_t& frame = lines[start.line];
    if (frame == 0 || (hit.frame != 0 && hit.frame < frame)) frame = hit.frame;
    if (start.enters_function) functions.insert(table.lines[start.line].function);
  }
}

}  // namespace framelock::observe
