#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "tools/base/file.h"
#include "tools/base/text.h"
#include "tools/observe/line_match.h"
#include "tools/search/lines/line_set.h"
#include "tools/search/lines/suite_lines.h"
#include "tools/verify/review/rebuild.h"

namespace framelock::review {
using symbols::LineTable;
namespace {

// Says where a line is first run. The least is the most useful to be told of.
struct FirstRun {
  bool is_setup = false;
  std::size_t replay = 0;
  bool is_before_trace = false;
  std::uint32_t frame = 0;

  auto operator<=>(const FirstRun&) const = default;
};

using FirstRuns = std::map<std::size_t, FirstRun>;  // by line

// A replay that needs a watch that the old build lacks runs nothing there.
FirstRuns first_runs_in(std::span<const BuildPair> pairs, machines::Playable BuildPair::*side,
                        const LineTable& table, int jobs) {
  std::vector<machines::Playable> replays;
  replays.reserve(pairs.size());
  for (const BuildPair& pair : pairs) replays.push_back(pair.*side);
  FirstRuns all;
  const auto take = [&](const search::PlayedLines& played) {
    for (const observe::LinesRun& seat : played.by_seat) {
      for (const auto& [line, frame] : seat.lines) {
        const FirstRun run{played.is_setup, played.replay, frame == 0, frame};
        FirstRun& first = all.try_emplace(line, run).first->second;
        first = std::min(first, run);
      }
    }
  };
  search::play_for_lines(
      replays, [&](std::size_t) -> const LineTable& { return table; }, {.jobs = jobs}, take);
  return all;
}

std::string describe(const FirstRun& run, std::span<const BuildPair> pairs) {
  if (run.is_setup) return "the set-up";
  std::string replay = printable_path(pairs[run.replay].now.replay.path);
  return run.is_before_trace ? replay : fmt::format("{}, frame {}", replay, run.frame);
}

}  // namespace

std::vector<LostLines> find_lost_lines(std::span<const BuildPair> pairs, int jobs) {
  const observe::Build old(pairs.front().old.game);
  const observe::Build now(pairs.front().now.game);
  const LineTable& table = now.lines();
  const FirstRuns run_now = first_runs_in(pairs, &BuildPair::now, table, jobs);
  const std::vector<std::size_t> matches = observe::match_lines(old.lines(), table);
  search::LineSet lost;
  FirstRuns old_runs;  // by the new build's lines
  for (const auto& [old_line, run] : first_runs_in(pairs, &BuildPair::old, old.lines(), jobs)) {
    const std::size_t line = matches[old_line];
    if (line == LineTable::none || run_now.contains(line)) continue;
    lost.insert(line);
    old_runs[line] = run;
  }

  std::vector<LostLines> groups;
  std::map<std::size_t, std::vector<std::string>> texts;  // by file
  for (const search::LineRange& range : search::ranges_of(lost, table)) {
    const LineTable::Line& line = table.lines[range.first];
    const std::string& file = table.files[line.file];
    const auto [text, is_new] = texts.try_emplace(line.file);
    if (is_new) text->second = now.sources().read_for_report(file).lines;
    const auto index = static_cast<std::size_t>(line.number - 1);
    groups.push_back(
        {printable(fmt::format("{}:{}", now.sources().path_of(file), range.text(table))),
         line.function == LineTable::none ? "" : printable(table.functions[line.function].name),
         index < text->second.size() ? printable(trim(text->second[index])) : "",
         describe(old_runs[range.first], pairs), range.last + 1 - range.first});
  }
  return groups;
}

}  // namespace framelock::review
