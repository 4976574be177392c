#pragma once

// Netplay plays one seat of any ROM. Every player emulates all the consoles, so only pads travel.
//
//   each frame:  deliver what the network brought
//                take(pad)
//                client.update(), so that the pad travels while the consoles run
//                play()

#include <cstdint>
#include <functional>

#include "net/client/client.h"
#include "net/link/rollback.h"
#include "net/rollback/linked_set.h"
#include "net/rollback/plan.h"

namespace framelock::rollback {

class Netplay {
 public:
  using FrameSink = std::function<void(std::uint32_t frame)>;

  // The client's game has started, and `consoles` are before its frame 1. Both must outlive it.
  Netplay(client::Client& client, LinkedSet& consoles);

  // Returns how many pads have been taken. The next one is for the frame after that.
  std::uint32_t pads_taken() const { return rollback_.pads_taken(); }

  // The pad is unused if the game has to wait, or is catching up with the seat's past.
  void take(sim::Pad pad);

  // `on_confirmed` is told of each frame once it is final.
  void play(const FrameSink& on_confirmed = {});

  // These are valid for the frames that the last `play` confirmed.
  const sim::Pads& pads(std::uint32_t frame) const { return rollback_.played_with(frame); }
  const Hashes& hashes(std::uint32_t frame) const { return hashes_[frame % hashes_.size()]; }

  const Plan& plan() const { return plan_; }
  const link::Stats& stats() const { return rollback_.stats(); }

 private:
  Plan best_plan() const;
  void replan();

  client::Client& client_;
  LinkedSet& consoles_;
  link::Rollback rollback_;
  std::array<Hashes, link::Rollback::kept_frames> hashes_{};  // a ring, by frame
  Plan plan_;
  bool is_shown_ = false;
  int frames_off_plan_ = 0;  // above 0 while it wants more delay, and below while less
};

}  // namespace framelock::rollback
