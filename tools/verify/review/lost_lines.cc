#include <fmt/core.h>

#include <map>
#include <mutex>
#include <set>

#include "tools/base/error.h"
#include "tools/base/file.h"
#include "tools/base/parallel.h"
#include "tools/base/text.h"
#include "tools/observe/line_match.h"
#include "tools/observe/lines_run.h"
#include "tools/verify/review/rebuild.h"

namespace framelock::review {
using symbols::LineTable;
namespace {

// Says where a line is first run. The replays come in their order, and then their set-ups.
struct FirstRun {
  std::size_t play = 0;
  std::uint32_t frame = 0;

  auto operator<=>(const FirstRun&) const = default;
};

using FirstRuns = std::map<std::size_t, FirstRun>;  // by line

FirstRuns lines_run_by(std::span<const BuildPair> pairs, machines::Playable BuildPair::*side,
                       const LineTable& table, int jobs) {
  std::vector<machines::GamePointer> games;
  for (std::set<machines::GamePointer> seen; const BuildPair& pair : pairs) {
    if (seen.insert((pair.*side).game).second) games.push_back((pair.*side).game);
  }
  FirstRuns all;
  std::mutex mutex;
  for_each_index(pairs.size() + games.size(), jobs, [&](std::size_t play) {
    observe::LoggedPlay log;
    try {
      log = play < pairs.size() ? observe::log_replay(pairs[play].*side)
                                : observe::log_setup(games[play - pairs.size()]);
    } catch (const InputError&) {
      return;  // it needs a watch that the old build lacks
    }
    const observe::LinesRun run(table, log.hits);
    const std::lock_guard lock(mutex);
    for (const auto& [line, frame] : run.lines) {
      FirstRun& first = all.try_emplace(line, FirstRun{play, frame}).first->second;
      first = std::min(first, {play, frame});
    }
  });
  return all;
}

std::string describe(FirstRun run, std::span<const BuildPair> pairs) {
  if (run.play >= pairs.size()) return "the set-up";
  const std::string replay = printable_path(pairs[run.play].now.replay.path);
  return run.frame == 0 ? replay : fmt::format("{}, frame {}", replay, run.frame);
}

}  // namespace

std::vector<LostLines> find_lost_lines(std::span<const BuildPair> pairs, int jobs) {
  const observe::Build old(pairs.front().old.game);
  const observe::Build now(pairs.front().now.game);
  const LineTable& table = now.lines();
  const FirstRuns run_now = lines_run_by(pairs, &BuildPair::now, table, jobs);
  const std::vector<std::size_t> matches = observe::match_lines(old.lines(), table);
  FirstRuns lost;
  for (const auto& [line, run] : lines_run_by(pairs, &BuildPair::old, old.lines(), jobs)) {
    if (matches[line] != LineTable::none && !run_now.contains(matches[line]))
      lost[matches[line]] = run;
  }

  std::vector<LostLines> groups;
  std::map<std::size_t, std::vector<std::string>> texts;  // by file
  for (auto first = lost.begin(); first != lost.end();) {
    const LineTable::Line& line = table.lines[first->first];
    const auto goes_on = [&](std::size_t index) {
      return lost.contains(index) && table.lines[index].file == line.file &&
             table.lines[index].function == line.function;
    };
    std::size_t last = first->first;
    while (goes_on(last + 1)) ++last;
    const std::string& file = table.files[line.file];
    const auto [text, is_new] = texts.try_emplace(line.file);
    if (is_new) text->second = now.sources().read_for_report(file).lines;
    const auto index = static_cast<std::size_t>(line.number - 1);
    groups.push_back(
        {printable(
             fmt::format("{}:{}{}", now.sources().path_of(file), line.number,
                         last == first->first ? "" : fmt::format("-{}", table.lines[last].number))),
         line.function == LineTable::none ? "" : printable(table.functions[line.function].name),
         index < text->second.size() ? printable(trim(text->second[index])) : "",
         describe(first->second, pairs), last + 1 - first->first});
    first = lost.upper_bound(last);
  }
  return groups;
}

}  // namespace framelock::review
