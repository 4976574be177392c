#include "tools/search/sweep/describe.h"

#include <fmt/format.h>

#include "tools/base/file.h"
#include "tools/base/text.h"

namespace framelock::search {
namespace {

std::string range_of(const Axis& axis, std::size_t first, std::size_t last) {
  const std::string key = printable(axis.target().name);
  if (first == last) return fmt::format("{} {}", key, axis.at(first));
  return fmt::format("{} {} to {}", key, axis.at(first), axis.at(last));
}

std::string place_of(const SweepFailure& failed) {
  return fmt::format("{}:{}", printable_path(failed.script->replay.path), failed.failure.line);
}

std::string broken_at(const Axis& axis, std::size_t column, const SweepFailure& failed) {
  return fmt::format("at {}, {}: {}", axis.at(column), place_of(failed), failed.failure.text);
}

std::string describe_line(const Axis& axis, std::span<const Span> spans) {
  constexpr std::string_view untried = "not tried";
  std::string text;
  for (const auto& [first, last, below, above] : spans) {
    text += fmt::format("every expect holds for {} ({})\n  below: {}\n  above: {}\n",
                        range_of(axis, first, last), counted(last - first + 1, "value"),
                        below ? broken_at(axis, first - 1, *below) : untried,
                        above ? broken_at(axis, last + 1, *above) : untried);
  }
  return text;
}

std::string describe_row(const Axis& axis, std::span<const Span> spans) {
  std::string text;
  for (const auto& [first, last, below, above] : spans) {
    text += "  " + range_of(axis, first, last);
    if (below) text += "; below, " + place_of(*below) + " breaks";
    if (above) text += "; above, " + place_of(*above) + " breaks";
    text += '\n';
  }
  return text.empty() ? "  none\n" : text;
}

// Neighbouring rows that read alike are shown once.
std::string describe_grid(std::span<const Axis> axes, std::span<const std::vector<Span>> rows) {
  std::string text = "every expect holds for:\n";
  for (std::size_t first = 0, end = 0; first < rows.size(); first = end) {
    const std::string row = describe_row(axes[1], rows[first]);
    while (end < rows.size() && describe_row(axes[1], rows[end]) == row) ++end;
    text += fmt::format("{}\n{}", range_of(axes[0], first, end - 1), row);
  }
  return text;
}

// Replays may each pass somewhere, and only disagree.
std::string describe_alone(const Axis& axis, const Script& script, const Budget& budget) {
  const std::string name = printable_path(script.replay.path);
  const auto rows = Sweep({axis}, {script}).run(budget, [](std::size_t) {});
  if (!rows) return fmt::format("  alone, {} was not swept within the --time-limit\n", name);
  const std::vector<Span>& spans = rows->front();
  std::vector<std::string> ranges;
  ranges.reserve(spans.size());
  for (const Span& span : spans) ranges.push_back(range_of(axis, span.first, span.last));
  if (ranges.empty()) ranges.emplace_back("no value");
  return fmt::format("  alone, {} holds for {}\n", name, fmt::join(ranges, ", "));
}

std::string describe_nothing(const Sweep& sweep, const Budget& budget) {
  std::string text = "there is no value at which every expect holds\n";
  const auto add = [&](std::string_view end, std::size_t row, std::size_t column) {
    if (const auto failed = sweep.try_point(row, column)) {
      const std::string of_row = sweep.axes().size() == 2
                                     ? fmt::format("with {}, ", range_of(sweep.axes()[0], row, row))
                                     : "";
      text +=
          fmt::format("  {}: {}{}\n", end, of_row, broken_at(sweep.axes().back(), column, *failed));
    }
  };
  add("lowest", 0, 0);
  add("highest", sweep.rows() - 1, sweep.columns() - 1);
  if (sweep.axes().size() == 1 && sweep.scripts().size() > 1) {
    for (const Script& script : sweep.scripts())
      text += describe_alone(sweep.axes()[0], script, budget);
  }
  return text;
}

}  // namespace

std::string describe(const Sweep& sweep, std::span<const std::vector<Span>> rows,
                     const Budget& budget) {
  std::size_t passing = 0;
  for (const auto& row : rows) {
    for (const Span& span : row) passing += span.last - span.first + 1;
  }
  std::string text = passing == 0               ? describe_nothing(sweep, budget)
                     : sweep.axes().size() == 1 ? describe_line(sweep.axes()[0], rows[0])
                                                : describe_grid(sweep.axes(), rows);
  text += fmt::format("{} of {} passed on {}", passing, counted(sweep.points(), "tuning"),
                      counted(sweep.scripts().size(), "replay"));
  if (sweep.left_out() > 0) {
    text += fmt::format("; {} left out, for another model or no expect", sweep.left_out());
  }
  return text + '\n';
}

}  // namespace framelock::search
