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

// A line that begins no statement counts as the last above it that does.
inline std::size_t index_of(const symbols::LineTable& table, const symbols::SourceLine& place) {
  const auto key_of = [&](const symbols::LineTable::Line& line) {
    return std::pair<std::string_view, int>(table.files[line.file], line.number);
  };
  const std::pair<std::string_view, int> key(place.file, place.line);
  const auto after = std::ranges::upper_bound(table.lines, key, {}, key_of);
  const bool is_found = after != table.lines.begin() && key_of(after[-1]).first == place.file;
  return is_found ? after - 1 - table.lines.begin() : symbols::LineTable::none;
}

}  // namespace framelock::inspect
