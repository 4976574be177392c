#include "tools/search/lines/line_set.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

#include "tools/base/text.h"

namespace framelock::search {
using symbols::LineTable;
namespace {

// A line's file, and its function.
using LineOwner = std::pair<std::size_t, std::size_t>;

LineOwner owner_of(std::size_t line, const LineTable& table) {
  return {table.lines[line].file, table.lines[line].function};
}

}  // namespace

LineSet lines_of(const observe::LinesRun& run) {
  LineSet lines;
  for (const auto& [line, frame] : run.lines) lines.insert(lines.end(), line);
  return lines;
}

LineSet without(const LineSet& lines, const LineSet& others) {
  LineSet rest;
  std::ranges::copy_if(lines, std::inserter(rest, rest.end()),
                       [&](std::size_t line) { return !others.contains(line); });
  return rest;
}

LineSet lines_run_by(const machines::Playable& playable, std::span<const formats::Step> steps,
                     const LineTable& table) {
  machines::Playable edited = playable;
  edited.replay.for_each_step = formats::source_of(steps);
  return lines_of({table, observe::log_replay(edited).hits});
}

std::string LineRange::text(const LineTable& table) const {
  std::string start = std::to_string(table.lines[first].number);
  return first == last ? start : fmt::format("{}-{}", start, table.lines[last].number);
}

std::vector<LineRange> ranges_of(const LineSet& lines, const LineTable& table) {
  std::vector<LineRange> ranges;
  for (const std::size_t line : lines) {
    const bool goes_on =
        lines.contains(line - 1) && owner_of(line - 1, table) == owner_of(line, table);
    if (!goes_on) ranges.push_back({line});
    ranges.back().last = line;
  }
  return ranges;
}

std::vector<std::string> list_lines(const LineSet& lines, const LineTable& table,
                                    const observe::SourceTree& sources) {
  std::map<LineOwner, std::vector<std::string>> groups;
  for (const LineRange& range : ranges_of(lines, table))
    groups[owner_of(range.first, table)].push_back(range.text(table));
  std::vector<std::string> texts;
  for (const auto& [place, group] : groups) {
    const auto [file, function] = place;
    texts.push_back(printable(
        fmt::format("{}:{}{}", sources.path_of(table.files[file]), fmt::join(group, ", "),
                    function == LineTable::none ? "" : " in " + table.functions[function].name)));
  }
  return texts;
}

}  // namespace framelock::search
