#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "tools/inspect/resource_needs.h"
#include "tools/machines/playhead.h"

namespace framelock::inspect {

// Notes what each tick of a one-player ROM costs, so as to tell what budget it keeps to.
class TickLog {
 public:
  // The playhead stands before frame 1.
  explicit TickLog(machines::Playhead& playhead);

  // Call this after each frame.
  void add(machines::Playhead& playhead);

  std::size_t ticks() const { return ticks_.size(); }
  std::size_t ticks_within_a_frame() const;  // that did not cross into another
  std::uint32_t longest_tick() const;        // in video frames

  // Returns the slowest pace that the game keeps up for a good part of the time.
  std::uint32_t frames_per_tick() const;

  ResourceNeeds needs(std::uint32_t frames_per_tick) const;

  // Returns what the first bad access was, or "" if there was none.
  const std::string& bad_access() const { return bad_access_; }

 private:
  struct Tick {
    std::uint32_t frames = 0;
    std::uint32_t cycles = 0;
    std::uint32_t busy_cycles = 0;
  };

  std::size_t longest_lag_streak(std::uint32_t frames_per_tick) const;

  std::vector<Tick> ticks_;
  std::uint32_t video_frame_;
  bool shows_lag_;
  bool has_bad_write_ = false;
  std::string bad_access_;
};

}  // namespace framelock::inspect
