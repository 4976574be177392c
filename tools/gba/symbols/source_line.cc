#include "tools/gba/symbols/source_line.h"

#include <vector>

#include "tools/gba/symbols/debug_file.h"
#include "tools/gba/symbols/names.h"
#include "tools/gba/symbols/sources.h"

namespace framelock::symbols {
namespace {

// The DWARF of an agb game calls its main "inner".
std::string function_name(const Die& body) {
  const bool is_main = plain_name(body.text(DW_AT_linkage_name)).ends_with("::main");
  return std::string(is_main ? "main" : body.name());
}

}  // namespace

std::optional<SourceLine> own_source_line(const DebugFile& file, std::uint32_t pc) {
  const Die unit = file.dwarf() != nullptr ? file.unit_at(pc) : Die();
  if (!unit) return std::nullopt;
  std::vector<Die> bodies = file.bodies_at(pc);
  SourceLine place{unit.file_at(pc), unit.line_at(pc)};
  while ((place.line == 0 || is_library_file(place.file)) && bodies.size() > 1) {
    place = {bodies.back().call_file(),
             static_cast<int>(bodies.back().number(DW_AT_call_line).value_or(0))};
    bodies.pop_back();
  }
  if (place.line == 0 || is_library_file(place.file)) return std::nullopt;
  if (!bodies.empty()) place.function = function_name(bodies.back());
  return place;
}

}  // namespace framelock::symbols
