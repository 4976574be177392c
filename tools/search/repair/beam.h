#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "tools/search/budget.h"
#include "tools/search/playhead_pool.h"
#include "tools/search/state_key.h"

namespace framelock::search {

// A hold, and the other lines that follow it.
struct Leg {
  formats::Hold hold;
  std::span<const formats::Step> sequel;
  std::optional<sim::Point> landmark;  // where the hold ended before the replay broke, in pixels
};

// Timings of a replay's holds, grown a hold at a time. It keeps the least changed timing for each
// cell, and of those a number that is spread over the level.
class Beam {
 public:
  struct Shape {
    std::uint32_t reach = 0;  // frames by which a short hold may change; a long one may more
    std::size_t width = 0;    // timings kept
    Resolution resolution;
    bool is_guided = false;  // it favours timings that end each hold near its landmark
  };

  // It starts where `start` is. `replay` is for messages. All must outlive it.
  Beam(const machines::Playhead& start, PlayheadPool& playheads,
       const std::filesystem::path& replay, const Survey& survey, const Shape& shape,
       const StateBudget& budget);

  // Tries each length of the leg after each timing, and keeps those that get through its sequel.
  // Returns how many lines of that, from the first, any of them got past. What threads find
  // is merged in a fixed order, so their number changes nothing but the speed.
  std::size_t extend(const Leg& leg);

  bool is_empty() const { return front_.empty(); }

  // The frames of each hold so far, in the least changed timing.
  std::vector<std::uint32_t> best() const;

 private:
  struct Link {
    std::uint32_t parent = 0;  // in the layer before
    std::uint32_t frames = 0;
  };

  // It has no snapshot: few survive, and those are played again.
  struct Timing {
    StateCell cell;
    sim::Point feet;  // in pixels
    std::uint32_t cost = 0;
    Link link;
  };

  struct Survivor {
    machines::Bookmark mark;
    std::uint32_t cost = 0;
  };

  // What one thread plays with.
  struct Worker {
    machines::Playhead& playhead;
    std::array<machines::Pose, sim::max_players> poses{};
    std::size_t most_passed = 0;  // lines of the sequel
  };

  // Calls `work` for each index below `count`, and returns the most lines that any got past.
  std::size_t in_parallel(std::size_t count, const std::function<void(Worker&, std::size_t)>& work);
  std::size_t parents_per_task(std::uint32_t frames_each) const;
  void stretch(Worker& worker, std::uint32_t parent, const Leg& leg, std::uint32_t longest,
               const std::function<bool(std::uint32_t frames)>& is_wanted,
               const std::function<void(std::uint32_t frames)>& take) const;
  std::size_t play_sequel(machines::Playhead& playhead, const Leg& leg) const;
  void look_at_players(Worker& worker) const;
  Timing timing_here(Worker& worker, std::uint32_t cost, Link link) const;
  void keep_best(std::vector<Timing>& timings, std::optional<sim::Point> landmark) const;
  void advance_to(std::span<const Timing> timings, const Leg& leg);

  const machines::Playhead& start_;
  PlayheadPool& playheads_;
  const std::filesystem::path& replay_;
  Shape shape_;
  const StateBudget& budget_;
  StateKey state_key_;
  std::vector<Survivor> front_;
  std::vector<std::vector<Link>> layers_;

  // Of the leg in hand.
  std::vector<formats::BoundCondition> expects_;  // empty for its other lines
};

}  // namespace framelock::search
