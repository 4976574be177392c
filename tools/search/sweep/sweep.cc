#include "tools/search/sweep/sweep.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <utility>

#include "tools/base/error.h"
#include "tools/base/parallel.h"
#include "tools/base/text.h"

namespace framelock::search {

Sweep::Sweep(std::vector<Axis> axes, std::vector<Script> scripts)
    : axes_(std::move(axes)), scripts_(std::move(scripts)) {
  if (axes_.empty() || axes_.size() > 2 ||
      (axes_.size() == 2 &&
       axes_[0].target().is(axes_[1].target().owner, axes_[1].target().name))) {
    throw InputError("a sweep varies one key, or two different ones");
  }
  if (points() > max_points) {
    throw InputError(fmt::format("that is {} tunings, and a sweep tries at most {}; narrow a range",
                                 points(), max_points));
  }
  for (const Axis& axis : axes_) {
    if (std::ranges::none_of(scripts_, [&](const Script& each) { return axis.varies(each); })) {
      const std::string& owner = axis.target().owner;
      throw InputError(fmt::format("no replay of the {}{} has an expect line to check", owner,
                                   owner == formats::own_game ? "" : " model"));
    }
  }
  left_out_ = std::erase_if(scripts_, [&](const Script& script) {
    return !axes_.front().varies(script) && !axes_.back().varies(script);
  });
}

std::optional<SweepFailure> Sweep::try_point(std::size_t row, std::size_t column) const {
  std::vector<formats::Override> values{{axes_.back().target(), axes_.back().at(column)}};
  if (axes_.size() == 2) values.push_back({axes_.front().target(), axes_.front().at(row)});
  // Replays that share a game share its set-up too.
  const machines::Game* last = nullptr;
  machines::GamePointer retuned;
  for (const Script& script : scripts_) {
    if (std::exchange(last, script.game.get()) != script.game.get()) retuned = last->with(values);
    if (auto failure = script.first_failure(retuned, script.steps))
      return {{&script, std::move(*failure)}};
  }
  return std::nullopt;
}

std::optional<Sweep::Rows> Sweep::run(const Budget& budget,
                                      const std::function<void(std::size_t)>& on_progress) const {
  const std::size_t points_per_report = points() / 100 + 1;
  std::vector<std::uint8_t> holds(points());
  std::atomic<std::size_t> done = 0;
  for_each_index(points(), budget.jobs, [&](std::size_t point) {
    if (!budget.has_time()) return;
    holds[point] = try_point(point / columns(), point % columns()) ? 0 : 1;
    if (const std::size_t count = ++done; count % points_per_report == 0) on_progress(count);
  });
  if (done < points()) return std::nullopt;
  Rows spans(rows());
  for_each_index(rows(), budget.jobs, [&](std::size_t row) {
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

}  // namespace framelock::search
