#pragma once

// One seat's game of any ROM. Every player emulates all the consoles, so only pads need travel.
//
//   each frame:  deliver what the network brought
//                take(pad)
//                client.update(), so that the pad travels while the consoles run
//                play()

#include <cstdint>
#include <functional>

#include "net/client/client.h"
#include "net/link/linked_game.h"
#include "net/link/pace.h"
#include "net/rollback/linked_set.h"
#include "net/rollback/plan.h"
#include "net/rollback/timeline.h"

namespace framelock::rollback {

class Netplay {
 public:
  using FrameSink = std::function<void(std::uint32_t frame, const Timeline::Frame&)>;

  // The client's game has started, and `consoles` are before its frame 1. Both must outlive it.
  Netplay(client::Client& client, LinkedSet& consoles);

  // The next pad is for the frame after so many.
  std::uint32_t pads_taken() const { return own().pads.count(); }

  // The pad is unused if the game has to wait, or is catching up with the seat's past.
  void take(sim::Pad pad);

  // `on_confirmed` is told of each frame once it is final.
  void play(const FrameSink& on_confirmed = {});

  const Plan& plan() const { return plan_; }
  const link::Stats& stats() const { return stats_; }

  // The other seat of which the fewest pads are known.
  std::size_t slowest_seat() const;

 private:
  link::Table::Seat& own() const { return client_.table().seats[client_.table().terms.seat]; }
  Plan best_plan() const;
  void replan();
  bool should_rest(int lead);

  client::Client& client_;
  LinkedSet& consoles_;
  Timeline timeline_;
  Plan plan_;
  link::Pace pace_;
  link::Stats stats_;
  bool is_shown_ = false;
  int frames_off_plan_ = 0;  // above 0 while it wants more delay, and below while less
};

}  // namespace framelock::rollback
