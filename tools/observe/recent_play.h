#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "tools/machines/playhead.h"
#include "tools/observe/rerun.h"

namespace framelock::observe {

// Follows a playhead of a ROM, and keeps just enough to play its last frame again at once. It takes
// a snapshot so seldom that play is no slower.
class RecentPlay {
 public:
  // The playhead stands before its first frame, and must outlive this.
  RecentPlay(machines::GamePointer game, const machines::Playhead& playhead)
      : game_(std::move(game)), playhead_(playhead) {}

  // Call this after a `set`, and after each frame of a hold.
  void add(const formats::Step& step);

  // Returns a rerun whose last tick is the playhead's last frame, or null if it has played none.
  std::unique_ptr<Rerun> rerun() const;

 private:
  using Clock = std::chrono::steady_clock;

  struct Segment {
    std::optional<machines::Bookmark> start;  // empty at the end of the set-up
    std::vector<formats::Step> steps = {};
    bool has_frame = false;
  };

  machines::GamePointer game_;
  const machines::Playhead& playhead_;
  Segment previous_;
  Segment latest_;
  Clock::time_point latest_began_ = Clock::now();
};

}  // namespace framelock::observe
