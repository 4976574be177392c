#pragma once

// The ROM and the host share this rollback algorithm. It plays ahead of the other seats' inputs
// by guessing that their buttons stay as they were, and plays frames again when a guess was wrong.
// The game's state belongs to the caller:
//
//   each frame:  take(pad, max_lead)
//                restore the state after frame rewind()
//                play_to(frame, play)

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "net/link/pace.h"
#include "net/link/pad_log.h"

namespace framelock::link {

// Holds what is known of one seat's inputs.
struct SeatInputs {
  PadLog pads;
  Lead lead = 0;
  bool taken = false;
  bool dropped = false;
};

using Seats = std::array<SeatInputs, sim::max_players>;

struct Stats {
  std::uint32_t frames = 0;   // of the display, since the first pad was read
  std::uint32_t stalls = 0;   // frames spent waiting for pads
  std::uint32_t rests = 0;    // frames given up to stay level
  std::uint32_t depth = 0;    // frames played again in the latest update
  std::uint32_t deepest = 0;  // the most in any update
  std::uint32_t waiting = 0;  // stalls in a row, up to now
};

class Rollback {
 public:
  // Callers keep their states in rings of this size, and guess fewer frames than that.
  static constexpr std::uint32_t kept_frames = 16;

  // The caller adds the other seats' pads to `seats`, which must outlive this.
  Rollback(Seats& seats, std::size_t player_count, std::size_t local_seat)
      : seats_(seats), player_count_(player_count), local_seat_(local_seat) {}

  Rollback(const Rollback&) = delete;

  // Adds the local pad, unless it would be over `max_frames_ahead` of another seat's, or this
  // machine must rest to stay level. A pad that was played before a reconnection never rests.
  void take(sim::Pad pad, std::uint32_t max_frames_ahead, bool is_catching_up = false);

  // Takes back the frames that rest on a wrong guess, and returns the last frame that stands.
  std::uint32_t rewind();

  // Calls `play(frame, pads)` for each frame up to `last`.
  void play_to(std::uint32_t last, auto play) {
    for (std::uint32_t frame = played_ + 1; frame <= last; ++frame) {
      play(frame, played_pads_[frame % kept_frames] = pads_at(frame));
    }
    played_ = last;
    confirmed_ = std::min(last, known());
  }

  std::uint32_t pads_taken() const { return seats_[local_seat_].pads.count(); }
  // This is the last frame for which every seat's pad has come.
  std::uint32_t known() const {
    return std::min(pads_taken(), seats_[slowest_seat()].pads.count());
  }
  std::uint32_t played() const { return played_; }
  // This is the last frame whose state is final.
  std::uint32_t confirmed() const { return confirmed_; }
  const sim::Pads& played_with(std::uint32_t frame) const {
    return played_pads_[frame % kept_frames];
  }

  // Returns the other seat of which the fewest pads are known.
  std::size_t slowest_seat() const;
  const Stats& stats() const { return stats_; }

 private:
  sim::Pads pads_at(std::uint32_t frame) const;
  bool should_rest(int frames_ahead);

  Seats& seats_;
  std::size_t player_count_;
  std::size_t local_seat_;
  std::uint32_t played_ = 0;
  std::uint32_t confirmed_ = 0;
  std::array<sim::Pads, kept_frames> played_pads_{};
  Pace pace_;
  Stats stats_;
};

}  // namespace framelock::link
