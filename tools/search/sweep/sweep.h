#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "tools/search/budget.h"
#include "tools/search/sweep/axis.h"

namespace framelock::search {

// Holds the first failure of the first replay that fails.
struct SweepFailure {
  const Script* script = nullptr;
  ScriptFailure failure;
};

// Covers neighbouring points of one row, at all of which every `expect` holds.
struct Span {
  std::size_t first = 0;  // columns
  std::size_t last = 0;
  // These are the failures at the next column on each side. They are empty at the end of the axis.
  std::optional<SweepFailure> below;
  std::optional<SweepFailure> above;
};

// Tries a grid of tunings. The last axis runs along a row, and with one axis there is one row.
class Sweep {
 public:
  static constexpr std::size_t max_points = 4'000'000;

  // Keeps the scripts that have an `expect` and a key that is varied. Throws if an axis
  // would vary none, if there are not one or two distinct axes, or if they have too many points.
  Sweep(std::vector<Axis> axes, std::vector<Script> scripts);

  // Returns the spans of each row, unless the time runs out. It calls `on_progress` with the number
  // of points done, from any thread.
  using Rows = std::vector<std::vector<Span>>;
  std::optional<Rows> run(const Budget& budget,
                          const std::function<void(std::size_t)>& on_progress) const;

  std::optional<SweepFailure> try_point(std::size_t row, std::size_t column) const;

  std::span<const Axis> axes() const { return axes_; }
  std::span<const Script> scripts() const { return scripts_; }
  std::size_t left_out() const { return left_out_; }
  std::size_t rows() const { return axes_.size() == 2 ? axes_.front().size() : 1; }
  std::size_t columns() const { return axes_.back().size(); }
  std::size_t points() const { return rows() * columns(); }

 private:
  std::vector<Span> spans_of(std::size_t row, std::span<const std::uint8_t> holds) const;

  std::vector<Axis> axes_;
  std::vector<Script> scripts_;
  std::size_t left_out_ = 0;
};

}  // namespace framelock::search
