#include "tools/inspect/why/exclusive_lines.h"

#include <map>
#include <span>

#include "tools/observe/line_match.h"
#include "tools/observe/lines_run.h"

namespace framelock::inspect {
using symbols::LineTable;
namespace {

// Logs each line that a console runs, with the line that led to it. A CodeLog cannot tell that, as
// it leaves out the later turns of a loop.
class LineLog final : public emulator::Observer {
 public:
  struct Entry {
    std::size_t line = 0;
    std::size_t after = LineTable::none;  // the line of its function that ran last
  };

  explicit LineLog(const LineTable& table) : table_(table), has_run_(table.lines.size()) {}

  Needs needs() const override { return {.runs = true}; }

  void on_run(const emulator::InstructionRun& run) override {
    for (std::uint32_t i = 0; i < run.size(); ++i) {
      const std::uint32_t address = run.address(i);
      instructions_.insert(address);
      const bool is_skipped = (run.skipped >> i & 1) != 0;
      for (const auto& start : observe::statements_run(table_, address, is_skipped))
        add(start.line);
    }
  }

  const std::vector<Entry>& entries() const { return entries_; }
  const std::set<std::uint32_t>& instructions() const { return instructions_; }
  bool has_run(std::size_t line) const { return line != LineTable::none && has_run_[line]; }

 private:
  void add(std::size_t line) {
    std::size_t& last =
        last_of_function_.try_emplace(table_.lines[line].function, LineTable::none).first->second;
    if (!has_run_[line]) entries_.push_back({line, last});
    has_run_[line] = true;
    last = line;
  }

  const LineTable& table_;
  std::vector<bool> has_run_;
  std::vector<Entry> entries_;
  std::set<std::uint32_t> instructions_;
  std::map<std::size_t, std::size_t> last_of_function_;
};

// `matches` leads from this side's lines to the other's.
std::vector<ExclusiveLines> exclusive_lines_of(const LineTable& table, const LineLog& log,
                                               const LineLog& other,
                                               std::span<const std::size_t> matches) {
  std::vector<ExclusiveLines> groups;
  std::map<std::size_t, std::size_t> group_of_line;
  for (const auto [line, after] : log.entries()) {
    if (other.has_run(matches[line])) continue;
    const auto earlier = group_of_line.find(after);
    const bool goes_on = earlier != group_of_line.end();
    const std::size_t group = goes_on ? earlier->second : groups.size();
    if (!goes_on) groups.emplace_back();
    if (after != LineTable::none && !goes_on) groups[group].after = table.place_of(after);
    groups[group].lines.push_back(table.place_of(line));
    group_of_line[line] = group;
  }
  return groups;
}

}  // namespace

TickLines find_exclusive_lines(const std::array<observe::Build, 2>& builds,
                               std::array<observe::Rerun, 2>& reruns, std::size_t seat,
                               std::uint32_t ticks) {
  const LineTable& old = builds[0].lines();
  const LineTable& now = builds[1].lines();
  std::array<LineLog, 2> logs{LineLog(old), LineLog(now)};
  for (std::size_t side = 0; side < logs.size(); ++side) {
    try {
      reruns[side].observe_tick(seat, ticks, logs[side]);
    } catch (const machines::Fault&) {  // NOLINT(bugprone-empty-catch)
      // The lines up to the fault are the ones that matter.
    }
  }
  const std::vector<std::size_t> to_new = observe::match_lines(old, now);
  std::vector<std::size_t> to_old(now.lines.size(), LineTable::none);
  for (std::size_t line = 0; line < to_new.size(); ++line) {
    if (to_new[line] != LineTable::none) to_old[to_new[line]] = line;
  }
  return {{exclusive_lines_of(old, logs[0], logs[1], to_new),
           exclusive_lines_of(now, logs[1], logs[0], to_old)},
          {logs[0].instructions(), logs[1].instructions()}};
}

}  // namespace framelock::inspect
