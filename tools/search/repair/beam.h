#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "tools/search/budget.h"
#include "tools/search/playhead_pool.h"
#include "tools/search/repair/scorer.h"
#include "tools/search/state_key.h"

namespace framelock::search {

// Groups a hold with the other lines that follow it.
struct Segment {
  formats::Hold hold;
  std::span<const formats::Step> following;
  std::optional<sim::Point> old_end;  // where the hold ended before the replay broke, in pixels
};

// Searches for timings of a replay's holds, one hold at a time. It keeps the least changed timing
// for each cell, and then a limited number of those, spread over the level.
class Beam {
 public:
  struct Shape {
    std::uint32_t reach = 0;  // frames that a short hold may change by; more for a long one
    std::size_t width = 0;    // timings kept
    Resolution resolution;
    bool is_guided = false;  // it favours timings that end each hold near its old end
  };

  struct Best {
    std::vector<std::uint32_t> frames;  // of each hold so far
    Score score = 0;
  };

  // The beam starts where `start` is. `replay` is for messages. The references must outlive it.
  // `make_scorer` may be empty.
  Beam(const machines::Playhead& start, PlayheadPool& playheads,
       const std::filesystem::path& replay, const Survey& survey, const Shape& shape,
       const StateBudget& budget, const ScorerFactory& make_scorer);

  // Tries each length of the hold after each timing, and keeps those that pass the following lines.
  // Returns the most lines that any timing passed. The threads' results are merged in a fixed
  // order, so their number changes only the speed.
  std::size_t extend(const Segment& segment);

  bool is_empty() const { return front_.empty(); }

  std::uint64_t frames_played() const { return frames_played_; }

  // Of the timings that have scored most, it returns the least changed.
  Best best() const;

 private:
  struct Link {
    std::uint32_t parent = 0;  // in the layer before
    std::uint32_t frames = 0;
  };

  // A timing has no snapshot, since few survive and those can be played again.
  struct Timing {
    StateCell cell;
    sim::Point feet;  // in pixels
    std::uint32_t cost = 0;
    Score score = 0;
    Link link;
  };

  struct Survivor {
    machines::Bookmark mark;
    std::uint32_t cost = 0;
    Score score = 0;
  };

  // Each thread has one of these.
  struct Worker {
    machines::Playhead& playhead;
    std::unique_ptr<Scorer> scorer;  // null if the beam has none
    Score score = 0;
    std::uint64_t frames_played = 0;
    std::array<machines::Pose, sim::max_players> poses{};
    std::size_t most_passed = 0;  // following lines

    void go_to(const machines::Bookmark& mark, Score score_there);
    // Returns whether the timing may go on.
    bool after_frame();
  };

  // Calls `work` for each index below `count`, and returns the most lines that any got past.
  std::size_t in_parallel(std::size_t count, const std::function<void(Worker&, std::size_t)>& work);
  std::size_t parents_per_task(std::uint32_t frames_each) const;
  void stretch(Worker& worker, std::uint32_t parent, const Segment& segment, std::uint32_t longest,
               const std::function<bool(std::uint32_t frames)>& is_wanted,
               const std::function<void(std::uint32_t frames)>& take) const;
  std::size_t play_following(Worker& worker, const Segment& segment) const;
  void look_at_players(Worker& worker) const;
  Timing timing_here(Worker& worker, std::uint32_t cost, Link link) const;
  void keep_best(std::vector<Timing>& timings, std::optional<sim::Point> old_end) const;
  void advance_to(std::span<const Timing> timings, const Segment& segment);

  const machines::Playhead& start_;
  PlayheadPool& playheads_;
  const std::filesystem::path& replay_;
  Shape shape_;
  const StateBudget& budget_;
  const ScorerFactory& make_scorer_;
  std::atomic<std::uint64_t> frames_played_ = 0;
  StateKey state_key_;
  std::vector<Survivor> front_;
  std::vector<std::vector<Link>> layers_;

  // These are the current segment's following lines.
  std::vector<formats::BoundCondition> expects_;  // empty where a line is no `expect`
};

}  // namespace framelock::search
