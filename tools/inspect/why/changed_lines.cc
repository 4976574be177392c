#include "tools/inspect/why/changed_lines.h"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <optional>
#include <string>

#include "tools/gba/symbols/names.h"
#include "tools/inspect/why/operations.h"
#include "tools/observe/line_match.h"

namespace framelock::inspect {
using symbols::LineTable;
namespace {

// Counts operations, as those of the new build less those of the old.
using Balance = std::map<std::size_t, int>;

// A line of the new build, as a distance below one that the line table has.
using Line = std::pair<std::size_t, int>;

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
    std::vector<std::pair<Line, int>> ranked(scores_.begin(), scores_.end());
    std::ranges::stable_sort(ranked, std::greater(), [](const auto& each) { return each.second; });
    std::vector<symbols::SourceLine> lines;
    lines.reserve(ranked.size());
    for (const auto& [line, score] : ranked)
      lines.emplace_back(builds_[1].lines().place_of(line.first)).line += line.second;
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

  // A function's closing brace counts as its last statement.
  std::optional<Line> line_at(std::size_t side, std::uint32_t pc) const {
    const LineTable& table = builds_[side].lines();
    const auto place = builds_[side].symbols().source_line(pc);
    const std::size_t above = place ? table.line_up_to(place->file, place->line) : LineTable::none;
    const std::size_t index = side == 0 && above != LineTable::none ? to_new_[above] : above;
    if (!place || index == LineTable::none) return std::nullopt;
    const bool is_last = above + 1 == table.lines.size() ||
                         table.lines[above + 1].function != table.lines[above].function;
    return Line(index, is_last ? 0 : place->line - table.lines[above].number);
  }

  // An edit also moves operations between other lines, but those cancel out over the function.
  void score_lines(const std::array<std::vector<Operation>, 2>& both) {
    Balance whole;
    std::map<Line, Balance> by_line;
    std::set<Line> lines_run;
    for (std::size_t side = 0; side < 2; ++side) {
      for (const Operation& operation : both[side]) {
        const std::optional<Line> line = line_at(side, operation.address);
        if (line && ran_[side].contains(operation.address)) lines_run.insert(*line);
        if (operation.loose == 0) continue;
        whole[operation.loose] += side == 0 ? -1 : 1;
        if (line) by_line[*line][operation.loose] += side == 0 ? -1 : 1;
      }
    }
    bool has_scored = false;
    for (const Line& line : lines_run) {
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
    const auto line = first != both[1].end() ? line_at(1, first->address) : std::nullopt;
    if (line && lines_run.contains(*line)) ++scores_[*line];
  }

  const std::array<observe::Build, 2>& builds_;
  const std::array<std::set<std::uint32_t>, 2>& ran_;
  std::vector<std::size_t> to_new_;
  std::map<Line, int> scores_;
};

}  // namespace

std::vector<symbols::SourceLine> find_changed_lines(
    const std::array<observe::Build, 2>& builds,
    const std::array<std::set<std::uint32_t>, 2>& ran) {
  return ChangeFinder(builds, ran).find();
}

}  // namespace framelock::inspect
