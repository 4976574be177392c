#include "tools/gba/symbols/source_line.h"

#include <algorithm>
#include <vector>

#include "tools/gba/symbols/debug_file.h"
#include "tools/gba/symbols/sources.h"

namespace framelock::symbols {
namespace {

// Appends the function that holds `pc`, and then each inlined call that does.
void add_bodies_at(const Die& scope, std::uint32_t pc, std::vector<Die>& bodies) {
  for (const Die& child : scope.children()) {
    const std::vector<CodeRange> ranges = child.ranges();
    const bool holds_pc = std::ranges::any_of(ranges, [&](auto one) { return one.contains(pc); });
    if (holds_pc && child.tag() != DW_TAG_lexical_block) bodies.push_back(child);
    if (holds_pc || child.tag() == DW_TAG_namespace) add_bodies_at(child, pc, bodies);
    if (holds_pc) return;
  }
}

}  // namespace

std::optional<SourceLine> own_source_line(const DebugFile& file, std::uint32_t pc) {
  const Die unit = file.dwarf() != nullptr ? file.unit_at(pc) : Die();
  if (!unit) return std::nullopt;
  std::vector<Die> bodies;
  add_bodies_at(unit, pc, bodies);
  SourceLine place{unit.file_at(pc), unit.line_at(pc)};
  while ((place.line == 0 || is_library_file(place.file)) && bodies.size() > 1) {
    place = {bodies.back().call_file(),
             static_cast<int>(bodies.back().number(DW_AT_call_line).value_or(0))};
    bodies.pop_back();
  }
  if (place.line == 0 || is_library_file(place.file)) return std::nullopt;
  if (!bodies.empty()) place.function = bodies.back().name();
  return place;
}

}  // namespace framelock::symbols
