#include "tools/observe/line_match.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <string>
#include <tuple>

namespace framelock::observe {
using symbols::LineTable;
namespace {

struct FunctionLine {
  std::size_t index = 0;  // in its table
  int offset = 0;         // from the line that names the function
  int column = 0;
};

using FunctionLines = std::vector<FunctionLine>;
// Overloads are told apart by their order.
using FunctionKey = std::tuple<std::string, std::string, int>;

std::map<FunctionKey, FunctionLines> lines_by_function(const LineTable& table) {
  std::map<FunctionKey, FunctionLines> all;
  FunctionLines* lines = nullptr;
  for (std::size_t index = 0; index < table.lines.size(); ++index) {
    const LineTable::Line& line = table.lines[index];
    const LineTable::Function function =
        line.function == LineTable::none ? LineTable::Function() : table.functions[line.function];
    if (index == 0 || line.function != table.lines[index - 1].function ||
        line.file != table.lines[index - 1].file) {
      // The two may have been built in different folders.
      FunctionKey key{std::filesystem::path(table.files[line.file]).filename(), function.name, 0};
      while (all.contains(key)) ++std::get<int>(key);
      lines = &all[key];
    }
    lines->push_back({index, line.number - function.line, line.column});
  }
  return all;
}

// An edit leaves the lines above it at their distance from the top, and those below it at theirs
// from the bottom. Between two edits, lines keep their gaps.
int likeness(const FunctionLines& a, std::size_t i, const FunctionLines& b, std::size_t j) {
  const auto has_same_gap = [&](std::size_t k, std::size_t l) {
    return k < a.size() && l < b.size() && a[k].offset - a[i].offset == b[l].offset - b[j].offset;
  };
  const bool is_anchored = a[i].offset == b[j].offset || has_same_gap(a.size() - 1, b.size() - 1);
  const int gaps = int{has_same_gap(i - 1, j - 1)} + int{has_same_gap(i + 1, j + 1)};
  const bool has_same_column = a[i].column == b[j].column;
  if (!is_anchored && (gaps == 0 || !has_same_column)) return 0;
  return (is_anchored ? 3 : 0) + (has_same_column ? 2 : 0) + gaps;
}

// Finds the likeliest pairs that keep their order, as a diff does.
void align(const FunctionLines& a, const FunctionLines& b, std::vector<std::size_t>& matches) {
  constexpr std::size_t max_pairs = 4'000'000;
  if (a.size() * b.size() > max_pairs) {
    for (const FunctionLine& line : a) {
      const auto same = std::ranges::lower_bound(b, line.offset, {}, &FunctionLine::offset);
      if (same != b.end() && same->offset == line.offset) matches[line.index] = same->index;
    }
    return;
  }
  std::vector best(a.size() + 1, std::vector<int>(b.size() + 1));
  for (std::size_t i = a.size(); i-- > 0;) {
    for (std::size_t j = b.size(); j-- > 0;)
      best[i][j] =
          std::max({best[i + 1][j], best[i][j + 1], best[i + 1][j + 1] + likeness(a, i, b, j)});
  }
  for (std::size_t i = 0, j = 0; i < a.size() && j < b.size();) {
    const int score = likeness(a, i, b, j);
    if (score > 0 && best[i][j] == best[i + 1][j + 1] + score) {
      matches[a[i++].index] = b[j++].index;
    } else {
      ++(best[i][j] == best[i + 1][j] ? i : j);
    }
  }
}

}  // namespace

std::vector<std::size_t> match_lines(const LineTable& old, const LineTable& now) {
  std::vector<std::size_t> matches(old.lines.size(), LineTable::none);
  const std::map<FunctionKey, FunctionLines> new_functions = lines_by_function(now);
  for (const auto& [key, lines] : lines_by_function(old)) {
    if (const auto found = new_functions.find(key); found != new_functions.end())
      align(lines, found->second, matches);
  }
  return matches;
}

}  // namespace framelock::observe
