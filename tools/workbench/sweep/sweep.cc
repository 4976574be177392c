#include "tools/workbench/sweep/sweep.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <utility>

#include "tools/formats/error.h"
#include "tools/formats/text.h"
#include "tools/harness/parallel.h"

namespace framelock::workbench {
using formats::InputError;
namespace {

bool varies(const Axis& axis, const Script& script) {
  return !script.steps.empty() &&
         axis.target.model_index == script.replay.game.rules().tuning.model_index;
}

}  // namespace

Axis Axis::parse(std::string_view text) {
  const auto sides = formats::split(text, '=');
  const auto ends = formats::split(sides.back(), ':');
  const auto low = formats::parse_number(ends.front());
  const auto high = formats::parse_number(ends.back());
  if (sides.size() != 2 || ends.size() != 2 || !low || !high || *low > *high) {
    throw InputError(fmt::format("{} is not MODEL.KEY=LOW:HIGH, such as friction.gravity=0.02:0.2",
                                 formats::quote(text)));
  }
  const auto target = formats::KeyRef::parse(sides[0]);
  return {target, formats::to_raw(target.key(), *low), formats::to_raw(target.key(), *high)};
}

Sweep::Sweep(std::vector<Axis> axes, std::vector<Script> scripts)
    : axes_(std::move(axes)), scripts_(std::move(scripts)) {
  if (axes_.empty() || axes_.size() > 2 ||
      (axes_.size() == 2 && &axes_[0].target.key() == &axes_[1].target.key())) {
    throw InputError("a sweep varies one key, or two different ones");
  }
  if (points() > max_points) {
    throw InputError(fmt::format("that is {} tunings, and a sweep tries at most {}; narrow a range",
                                 points(), max_points));
  }
  for (const Axis& axis : axes_) {
    if (std::ranges::none_of(scripts_, [&](const Script& each) { return varies(axis, each); })) {
      throw InputError(fmt::format("no replay of the {} model has an expect line to check",
                                   axis.target.model().name));
    }
  }
  left_out_ = std::erase_if(scripts_, [&](const Script& script) {
    return !varies(axes_.front(), script) && !varies(axes_.back(), script);
  });
}

std::optional<Breakage> Sweep::try_point(std::size_t row, std::size_t column) const {
  // With one axis, the second of these replaces the first.
  const std::array<formats::Override, 2> values{{{axes_.front().target, axes_.front().at(row)},
                                                 {axes_.back().target, axes_.back().at(column)}}};
  for (const Script& script : scripts_) {
    sim::Rules rules = script.replay.game.rules();
    rules.tuning = formats::with_overrides(rules.tuning, values);
    if (const auto failure = first_failure(script.steps, rules, script.replay.player_count)) {
      return {{&script, *failure}};
    }
  }
  return std::nullopt;
}

std::vector<std::vector<Span>> Sweep::run(
    int jobs, const std::function<void(std::size_t)>& on_progress) const {
  const std::size_t points_per_report = points() / 100 + 1;
  std::vector<std::uint8_t> holds(points());
  std::atomic<std::size_t> done = 0;
  harness::for_each_index(points(), jobs, [&](std::size_t point) {
    holds[point] = try_point(point / columns(), point % columns()) ? 0 : 1;
    if (const std::size_t count = ++done; count % points_per_report == 0) on_progress(count);
  });
  std::vector<std::vector<Span>> spans(rows());
  harness::for_each_index(rows(), jobs, [&](std::size_t row) {
    spans[row] = spans_of(row, std::span(holds).subspan(row * columns(), columns()));
  });
  return spans;
}

std::vector<Span> Sweep::spans_of(std::size_t row, std::span<const std::uint8_t> holds) const {
  std::vector<Span> spans;
  for (std::size_t column = 0; column < holds.size(); ++column) {
    if (holds[column] == 0) continue;
    if (column == 0 || holds[column - 1] == 0) spans.push_back({.first = column});
    spans.back().last = column;
  }
  for (Span& span : spans) {
    if (span.first > 0) span.below = try_point(row, span.first - 1);
    if (span.last + 1 < holds.size()) span.above = try_point(row, span.last + 1);
  }
  return spans;
}

}  // namespace framelock::workbench
