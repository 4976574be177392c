#include "tools/inspect/coverage/coverage.h"

#include <algorithm>
#include <mutex>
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

 private:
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

class CoverageMeter {
 public:
  CoverageMeter(const RomSuite& suite, const PlayOptions& options, bool with_libraries)
      : suite_(suite), options_(options) {
    for (const observe::Build& build : suite.builds)
      indices_.emplace_back(build, with_libraries, coverage_);
    for (const RomSuite::Start& start : suite.starts) add_start(start);
    for (const auto& [playable, start] : suite.replays) {
      jobs_.push_back({&suite.starts[start], &playable, coverage_.plays.size()});
      coverage_.plays.push_back({Coverage::Play::Kind::replay, playable.replay.path,
                                 playable.game->traits().player_count});
    }
  }

  Coverage measure() && {
    play_each(jobs_.size(), options_, [&](std::size_t i) { run(jobs_[i]); });
    coverage_.troubles = suite_.troubles;
    for (const Job& job : jobs_) {
      // Each of its replays has the trouble of a set-up too.
      if (job.playable != nullptr && (job.error || job.fault))
        coverage_.troubles.push_back({job.playable->replay.path, job.error, job.fault});
    }
    for (auto& [path, file] : coverage_.files) {
      for (auto& [number, function] : file.functions) keep_firsts(function.visits);
      for (auto& [number, line] : file.lines) {
        keep_firsts(line.visits);
        // The compiler may have moved a test out of a line that is never reached.
        if (line.visits.empty()) std::ranges::fill(line.branches, Coverage::Branch());
      }
    }
    return std::move(coverage_);
  }

 private:
  struct Job {
    const RomSuite::Start* start = nullptr;
    const machines::Playable* playable = nullptr;  // null for what comes before the replays
    std::size_t play = 0;
    std::optional<InputError> error = {};
    std::optional<machines::Fault> fault = {};
  };

  // A set-up is one play, with whichever keys and saves it is played.
  void add_start(const RomSuite::Start& start) {
    using Kind = Coverage::Play::Kind;
    const machines::SetupPointer& setup = start.game->setup();
    const Coverage::Play play = setup ? Coverage::Play{Kind::setup, setup->path.lexically_normal()}
                                      : Coverage::Play{Kind::start_up};
    const auto [known, is_new] =
        setups_.try_emplace(setup ? real_path(setup->path) : "", coverage_.plays.size());
    if (is_new) coverage_.plays.push_back(play);
    jobs_.push_back({&start, nullptr, known->second});
  }

  void run(Job& job) try {
    const machines::GamePointer& game = job.start->game;
    std::optional<std::size_t> only_seat;
    if (options_.player != 0) only_seat = observe::seat_of(*game, options_.player);
    const observe::LoggedPlay logged = job.playable != nullptr
                                           ? observe::log_replay(*job.playable, only_seat)
                                           : observe::log_setup(game, only_seat);
    job.fault = logged.fault;
    std::map<std::uint8_t, std::vector<observe::Hit>> by_seat;
    for (const observe::Hit& hit : logged.hits) by_seat[hit.seat].push_back(hit);
    BuildIndex& index = indices_[job.start->build];
    for (const auto& [seat, hits] : by_seat) {
      const observe::LinesRun lines(index.table(), hits);
      const std::lock_guard lock(mutex_);
      index.add(lines, static_cast<std::uint32_t>(job.play), seat);
    }
  } catch (const InputError& error) {
    job.error = error;
  }

  const RomSuite& suite_;
  const PlayOptions& options_;
  Coverage coverage_;
  std::vector<BuildIndex> indices_;
  std::map<std::filesystem::path, std::size_t> setups_;
  std::vector<Job> jobs_;
  std::mutex mutex_;
};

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
  return CoverageMeter(suite, options, with_libraries).measure();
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
