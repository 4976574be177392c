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

// A range may span lines that have no code.
std::string format_ranges(const LineSet& lines, const LineTable& table) {
  std::vector<std::string> ranges;
  for (const std::size_t first : lines) {
    if (lines.contains(first - 1)) continue;
    std::size_t last = first;
    while (lines.contains(last + 1)) ++last;
    ranges.push_back(std::to_string(table.lines[first].number));
    if (last != first) ranges.back() += fmt::format("-{}", table.lines[last].number);
  }
  return fmt::format("{}", fmt::join(ranges, ", "));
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

std::vector<std::string> list_lines(const LineSet& lines, const LineTable& table,
                                    const observe::SourceTree& sources) {
  std::map<std::pair<std::size_t, std::size_t>, LineSet> groups;  // by file and function
  for (const std::size_t line : lines)
    groups[{table.lines[line].file, table.lines[line].function}].insert(line);
  std::vector<std::string> texts;
  for (const auto& [place, group] : groups) {
    const auto [file, function] = place;
    texts.push_back(printable(
        fmt::format("{}:{}{}", sources.path_of(table.files[file]), format_ranges(group, table),
                    function == LineTable::none ? "" : " in " + table.functions[function].name)));
  }
  return texts;
}

}  // namespace framelock::search
