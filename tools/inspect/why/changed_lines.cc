#include "tools/inspect/why/changed_lines.h"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <string>

#include "tools/gba/symbols/names.h"
#include "tools/inspect/why/operations.h"
#include "tools/observe/line_match.h"

namespace framelock::inspect {
using symbols::LineTable;
namespace {

// Counts operations, as those of the new build less those of the old.
using Balance = std::map<std::size_t, int>;

class ChangeFinder {
 public:
  ChangeFinder(const std::array<observe::Build, 2>& builds,
               const std::array<std::set<std::uint32_t>, 2>& ran)
      : builds_(builds),
        ran_(ran),
        to_new_(observe::match_lines(builds[0].lines(), builds[1].lines())) {}

  std::vector<symbols::SourceLine> find() && {
    constexpr std::size_t changes_of_any_edit = 4;
    std::size_t compared = 0;
    std::vector<std::array<std::vector<Operation>, 2>> changed;
    for (const auto& [old, now] : functions_run()) {
      std::array both{operations_of(image(0), *old), operations_of(image(1), *now)};
      ++compared;
      if (!std::ranges::equal(both[0], both[1], {}, &Operation::exact, &Operation::exact))
        changed.push_back(std::move(both));
    }
    if (changed.size() > std::max(compared / 2, changes_of_any_edit)) return {};
    for (const auto& both : changed) score_lines(both);
    std::vector<std::pair<std::size_t, int>> ranked(scores_.begin(), scores_.end());
    std::ranges::stable_sort(ranked, std::greater(), [](const auto& each) { return each.second; });
    std::vector<symbols::SourceLine> lines;
    lines.reserve(ranked.size());
    for (const auto& [line, score] : ranked) lines.push_back(builds_[1].lines().place_of(line));
    return lines;
  }

 private:
  const symbols::ElfImage& image(std::size_t side) const { return builds_[side].symbols().image(); }

  // Returns the functions that both builds run and that hold the game's lines, as old and new. A
  // name's suffix is a clone's number, or Rust's hash.
  std::vector<std::array<const symbols::Symbol*, 2>> functions_run() const {
    std::map<std::string, std::array<std::set<const symbols::Symbol*>, 2>> by_name;
    for (std::size_t side = 0; side < 2; ++side) {
      std::set<const symbols::Symbol*> functions;
      for (const std::uint32_t pc : ran_[side]) {
        if (!builds_[side].lines().starts_at(pc).empty())
          functions.insert(image(side).function_symbol_at(pc));
      }
      functions.erase(nullptr);
      for (const symbols::Symbol* function : functions)
        by_name[symbols::demangle(function->linker_name)][side].insert(function);
    }
    std::vector<std::array<const symbols::Symbol*, 2>> pairs;
    for (const auto& [name, both] : by_name) {
      for (auto old = both[0].begin(), now = both[1].begin();
           old != both[0].end() && now != both[1].end();)
        pairs.push_back({*old++, *now++});
    }
    return pairs;
  }

  // Returns the line as the new build has it. A brace counts as the statement above it.
  std::size_t line_at(std::size_t side, std::uint32_t pc) const {
    const auto place = builds_[side].symbols().source_line(pc);
    const std::size_t line =
        place ? builds_[side].lines().line_up_to(place->file, place->line) : LineTable::none;
    return side == 0 && line != LineTable::none ? to_new_[line] : line;
  }

  // An edit also moves operations between other lines, but those cancel out over the function.
  void score_lines(const std::array<std::vector<Operation>, 2>& both) {
    Balance whole;
    std::map<std::size_t, Balance> by_line;
    std::set<std::size_t> lines_run;
    for (std::size_t side = 0; side < 2; ++side) {
      for (const Operation& operation : both[side]) {
        const std::size_t line = line_at(side, operation.address);
        if (ran_[side].contains(operation.address)) lines_run.insert(line);
        if (operation.loose == 0) continue;
        whole[operation.loose] += side == 0 ? -1 : 1;
        by_line[line][operation.loose] += side == 0 ? -1 : 1;
      }
    }
    lines_run.erase(LineTable::none);
    bool has_scored = false;
    for (const std::size_t line : lines_run) {
      for (const auto& [operation, count] : by_line[line]) {
        if (count * whole[operation] <= 0) continue;
        scores_[line] += std::min(std::abs(count), std::abs(whole[operation]));
        has_scored = true;
      }
    }
    if (has_scored) return;
    // The same operations in another order, or on other registers, begin to differ at the edit.
    const auto first =
        std::ranges::mismatch(both[0], both[1], {}, &Operation::exact, &Operation::exact).in2;
    const std::size_t line = first != both[1].end() ? line_at(1, first->address) : LineTable::none;
    if (lines_run.contains(line)) ++scores_[line];
  }

  const std::array<observe::Build, 2>& builds_;
  const std::array<std::set<std::uint32_t>, 2>& ran_;
  std::vector<std::size_t> to_new_;
  std::map<std::size_t, int> scores_;  // by the new build's lines
};

}  // namespace

std::vector<symbols::SourceLine> find_changed_lines(
    const std::array<observe::Build, 2>& builds,
    const std::array<std::set<std::uint32_t>, 2>& ran) {
  return ChangeFinder(builds, ran).find();
}

}  // namespace framelock::inspect
