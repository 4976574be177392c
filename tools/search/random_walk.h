#pragma once

#include <cstdint>
#include <functional>

#include "tools/machines/playhead.h"
#include "tools/search/budget.h"
#include "tools/search/random.h"

namespace framelock::search {

// A few seconds of play from a game's start, to see what changes. It is the same on every run.
class RandomWalk {
 public:
  static constexpr std::uint32_t frames = 240;
  static constexpr std::uint32_t seldom = 20;  // frames for each change

  // `budget` must outlive it.
  RandomWalk(const machines::GamePointer& game, const Budget& budget)
      : budget_(budget), playhead_(game), start_(playhead_.bookmark()) {}

  machines::Playhead& playhead() { return playhead_; }
  Random& random() { return random_; }

  // Some of these buttons.
  sim::Pad random_pad(sim::Pad buttons);

  // Holds each pad for a while. It calls `look` at the start and after each frame. A crash ends it.
  void play(const std::function<sim::Pad()>& next_pad, const std::function<void()>& look);

 private:
  const Budget& budget_;
  machines::Playhead playhead_;
  machines::Bookmark start_;
  Random random_{1};
};

}  // namespace framelock::search
