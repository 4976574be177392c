#pragma once

#include <algorithm>
#include <cstddef>

#include "tools/gba/symbols/line_table.h"
#include "tools/gba/symbols/source_line.h"

namespace framelock::inspect {

inline symbols::SourceLine place_of(const symbols::LineTable& table, std::size_t index) {
  const symbols::LineTable::Line& line = table.lines[index];
  return {table.files[line.file], line.number,
          line.function == symbols::LineTable::none ? "" : table.functions[line.function].name};
}

// Returns LineTable::none for a line that begins no statement.
inline std::size_t index_of(const symbols::LineTable& table, const symbols::SourceLine& place) {
  const auto key_of = [&](const symbols::LineTable::Line& line) {
    return std::pair<std::string_view, int>(table.files[line.file], line.number);
  };
  const std::pair<std::string_view, int> key(place.file, place.line);
  const auto found = std::ranges::lower_bound(table.lines, key, {}, key_of);
  return found != table.lines.end() && key_of(*found) == key ? found - table.lines.begin()
                                                             : symbols::LineTable::none;
}

}  // namespace framelock::inspect
