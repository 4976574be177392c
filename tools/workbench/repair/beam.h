#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "sim/rules.h"
#include "tools/formats/replay.h"
#include "tools/workbench/grain.h"

namespace framelock::workbench {

// A hold, and the `expect` lines that follow it.
struct Leg {
  formats::Hold hold;
  std::vector<formats::Expect> expects;
  std::optional<sim::Point> landmark;  // where the hold ended before the replay broke, in pixels
};

// Timings of one player's holds, grown a hold at a time. It keeps the least changed timing for each
// cell, and of those a number that is spread over the level.
class Beam {
 public:
  struct Shape {
    std::uint32_t reach = 0;  // frames by which a short hold may change; a long one may more
    std::size_t width = 0;    // timings kept
    Grain grain;
    bool is_guided = false;  // it favours timings that end each hold near its landmark
  };

  Beam(const sim::Rules& rules, const Shape& shape);

  // Tries each length of the leg after each timing, and keeps those that then meet its expects.
  // Returns how many of those, from the first, any of them met.
  std::size_t extend(const Leg& leg, const std::function<bool()>& keep_going);

  bool is_empty() const { return front_.empty(); }

  // The frames of each hold so far, in the least changed timing.
  std::vector<std::uint32_t> best() const;

 private:
  struct Link {
    std::uint32_t parent = 0;  // in the layer before
    std::uint32_t frames = 0;
  };

  struct Timing {
    sim::Player player;
    std::uint32_t frame = 0;
    std::uint32_t cost = 0;
    Link link;
  };

  void keep_best(std::vector<Timing> timings, std::optional<sim::Point> landmark);

  const sim::Rules& rules_;
  Shape shape_;
  std::vector<Timing> front_;
  std::vector<std::vector<Link>> layers_;
};

}  // namespace framelock::workbench
