#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "net/link/pad_log.h"
#include "sim/engine/engine.h"

namespace framelock::link {

// How many frames may be played on guessed inputs.
inline constexpr std::uint32_t max_rollback = 8;

struct Terms {
  std::size_t player_count = 0;
  std::size_t seat = 0;                  // the local player's, from 0
  std::uint32_t input_delay = 0;         // frames from reading a pad to playing it
  const sim::AnyWorld* start = nullptr;  // in place of the level's own
};

// Plays ahead of the other seats' inputs, guessing that their buttons stay as they were, and plays
// the frames again when a guess proves wrong.
class Rollback {
 public:
  // `rules` must outlive the game.
  Rollback(const sim::Rules& rules, const Terms& terms);

  const Terms& terms() const { return terms_; }

  PadLog& pads(std::size_t seat) { return pads_[seat]; }
  const PadLog& pads(std::size_t seat) const { return pads_[seat]; }

  // The other seat of which the fewest pads are known.
  std::size_t slowest_seat() const;

  // How many more local pads there are than that seat's.
  int lead() const;

  // Whether one more local pad would stay within `max_rollback`.
  bool has_room() const;

  // Brings the world up to date with the pads. Returns how many frames it played again.
  std::uint32_t advance();

  // The state to draw, which may rest on guesses.
  const sim::AnyWorld& world() const { return state(played_); }

  // The last frame whose state is final.
  std::uint32_t confirmed() const { return confirmed_; }

  // Holds every frame that the last `advance` confirmed, and those after it up to `world()`.
  const sim::AnyWorld& state(std::uint32_t frame) const { return states_[frame % kept_states]; }

  // What led to `state(frame)`.
  const sim::Pads& played_with(std::uint32_t frame) const {
    return played_pads_[frame % kept_states];
  }

 private:
  static constexpr std::uint32_t kept_states = 16;

  sim::Pads pads_at(std::uint32_t frame) const;
  bool guessed_right(std::uint32_t frame) const { return pads_at(frame) == played_with(frame); }

  sim::Engine engine_;
  Terms terms_;
  std::uint32_t played_ = 0;
  std::uint32_t confirmed_ = 0;
  std::array<PadLog, sim::max_players> pads_{};
  std::array<sim::AnyWorld, kept_states> states_{};
  std::array<sim::Pads, kept_states> played_pads_{};
};

}  // namespace framelock::link
