#include "tools/inspect/coverage/coverage.h"

#include <algorithm>
#include <tuple>

#include "tools/base/file.h"
#include "tools/inspect/suite/layout.h"
#include "tools/observe/lines_run.h"

namespace framelock::inspect {
namespace {

using symbols::LineTable;
using Visit = Coverage::Visit;

// Leads from the indices of one build's line table to their places in the coverage.
class BuildIndex {
 public:
  BuildIndex(const observe::Build& build, bool with_libraries, Coverage& coverage)
      : table_(build.lines(with_libraries)) {
    std::vector<Coverage::File*> files;
    for (const std::string& name : table_.files) {
      const Coverage::File empty{name, &build.sources()};
      files.push_back(
          &coverage.files.try_emplace(build.sources().path_of(name), empty).first->second);
    }
    for (const LineTable::Line& line : table_.lines)
      lines_.push_back(&files[line.file]->lines[line.number]);
    for (const auto& [name, file, line] : table_.functions) {
      functions_.push_back(
          &files[file]->functions.try_emplace(line, Coverage::Function{name}).first->second);
    }
    for (const LineTable::Branch& branch : table_.branches) {
      branch_places_.push_back(lines_[branch.line]->branches.size());
      lines_[branch.line]->branches.emplace_back();
    }
  }

  const LineTable& table() const { return table_; }

  void add(std::span<const observe::LinesRun> by_seat, std::uint32_t play) {
    for (std::uint8_t seat = 0; const observe::LinesRun& run : by_seat) add(run, play, seat++);
  }

 private:
  void add(const observe::LinesRun& run, std::uint32_t play, std::uint8_t seat) {
    for (const auto& [line, frame] : run.lines) {
      lines_[line]->visits.push_back({play, frame, seat});
      const std::size_t function = table_.lines[line].function;
      if (run.functions.contains(function))
        functions_[function]->visits.push_back({play, frame, seat});
    }
    for (const auto& [index, is_taken] : run.branch_ways) {
      Coverage::Branch& branch =
          lines_[table_.branches[index].line]->branches[branch_places_[index]];
      (is_taken ? branch.has_jumped : branch.has_gone_on) = true;
    }
  }

  const LineTable& table_;
  std::vector<Coverage::Line*> lines_;
  std::vector<Coverage::Function*> functions_;
  std::vector<std::size_t> branch_places_;  // among those of its line
};

// Keeps the first visit of each play. One within the trace is preferred, as it has a frame.
void keep_firsts(std::vector<Visit>& visits) {
  std::ranges::sort(visits, {}, [](const Visit& visit) {
    return std::tuple(visit.play, visit.frame == 0, visit.frame, visit.seat);
  });
  const auto are_of_one_play = [](const Visit& a, const Visit& b) { return a.play == b.play; };
  visits.erase(std::unique(visits.begin(), visits.end(), are_of_one_play), visits.end());
}

void tidy_visits(Coverage::File& file) {
  for (auto& [number, function] : file.functions) keep_firsts(function.visits);
  for (auto& [number, line] : file.lines) {
    keep_firsts(line.visits);
    // The compiler may have moved a test out of a line that is never reached.
    if (line.visits.empty()) std::ranges::fill(line.branches, Coverage::Branch());
  }
}

// Returns the play of each start. A set-up is one play, with whichever keys and saves it is played.
std::vector<std::size_t> add_setup_plays(const RomSuite& suite,
                                         std::vector<Coverage::Play>& plays) {
  using Play = Coverage::Play;
  std::map<std::filesystem::path, std::size_t> by_path;
  std::vector<std::size_t> indices;
  for (const RomSuite::Start& start : suite.starts) {
    const machines::SetupPointer& setup = start.game->setup();
    const auto [known, is_new] =
        by_path.try_emplace(setup ? real_path(setup->path) : "", plays.size());
    if (is_new) {
      plays.push_back(setup ? Play{Play::Kind::setup, setup->path.lexically_normal()}
                            : Play{Play::Kind::start_up});
    }
    indices.push_back(known->second);
  }
  return indices;
}

}  // namespace

std::string Share::percent() const {
  return all == 0 ? "-" : format_tenths(static_cast<std::int64_t>(1000 * run / all)) + "%";
}

// Dividing last makes 801 of 1,000 the very number that "80.1" is read as.
bool Share::is_under(double least_percent) const {
  return 100 * static_cast<double>(run) / static_cast<double>(all) < least_percent;
}

std::string Coverage::Play::name() const {
  if (kind == Kind::start_up) return "start-up";
  return (kind == Kind::setup ? "the set-up " : "") + printable_path(path);
}

Coverage Coverage::of(const RomSuite& suite, const PlayOptions& options, bool with_libraries) {
  Coverage coverage;
  std::vector<BuildIndex> indices;
  indices.reserve(suite.builds.size());
  for (const observe::Build& build : suite.builds)
    indices.emplace_back(build, with_libraries, coverage);
  const auto index_of = [&](std::size_t replay) -> BuildIndex& {
    return indices[suite.starts[suite.replays[replay].start].build];
  };

  const std::vector<std::size_t> setup_plays = add_setup_plays(suite, coverage.plays);
  const std::size_t first_replay = coverage.plays.size();
  std::vector<machines::Playable> replays;
  for (const auto& [playable, start] : suite.replays) {
    replays.push_back(playable);
    coverage.plays.push_back(
        {Play::Kind::replay, playable.replay.path, playable.game->traits().player_count});
  }

  std::map<std::size_t, RomSuite::Trouble> troubles;  // by replay
  const auto take = [&](const search::PlayedLines& played) {
    const std::size_t replay = played.replay;
    const std::size_t play =
        played.is_setup ? setup_plays[suite.replays[replay].start] : first_replay + replay;
    index_of(replay).add(played.by_seat, static_cast<std::uint32_t>(play));
    // If a set-up fails, each of its replays does too.
    if (!played.is_setup && (played.error || played.fault))
      troubles[replay] = {replays[replay].replay.path, played.error, played.fault};
  };
  search::play_for_lines(
      replays, [&](std::size_t replay) -> const LineTable& { return index_of(replay).table(); },
      options, take);

  coverage.troubles = suite.troubles;
  for (const auto& [replay, trouble] : troubles) coverage.troubles.push_back(trouble);
  for (auto& [path, file] : coverage.files) tidy_visits(file);
  return coverage;
}

bool Coverage::exclude(const std::filesystem::path& place) {
  const std::filesystem::path folder = real_path(place);
  const auto is_there = [&](const auto& file) { return is_within(real_path(file.first), folder); };
  return std::erase_if(files, is_there) > 0;
}

std::size_t Coverage::replay_count() const {
  return std::ranges::count(plays, Play::Kind::replay, &Play::kind);
}

bool Coverage::has_replay(std::span<const Visit> visits) const {
  return !visits.empty() && plays[visits.back().play].kind == Play::Kind::replay;
}

void Coverage::add_to(Totals& totals, const File& file) const {
  for (const auto& [number, function] : file.functions)
    totals.functions.add(!function.visits.empty());
  for (const auto& [number, line] : file.lines) {
    totals.lines.add(!line.visits.empty());
    if (!line.visits.empty() && !has_replay(line.visits)) ++totals.setup_lines;
    for (const Branch& branch : line.branches) {
      totals.branches.add(branch.has_jumped);
      totals.branches.add(branch.has_gone_on);
    }
  }
}

Coverage::Totals Coverage::totals() const {
  Totals sum;
  for (const auto& [path, file] : files) add_to(sum, file);
  return sum;
}

Coverage::Totals Coverage::totals(const File& file) const {
  Totals sum;
  add_to(sum, file);
  return sum;
}

}  // namespace framelock::inspect
