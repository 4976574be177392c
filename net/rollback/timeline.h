#pragma once

#include <array>
#include <cstdint>

#include "net/link/adapter.h"
#include "net/rollback/linked_set.h"
#include "net/rollback/plan.h"

namespace framelock::rollback {

// Plays the consoles ahead of the other seats' pads, guessing that those stay as they were, and
// plays frames again when a guess proves wrong.
class Timeline {
 public:
  struct Frame {
    sim::Pads pads{};
    Hashes hashes{};
  };

  // Both must outlive it.
  Timeline(LinkedSet& consoles, const link::Table& table) : consoles_(consoles), table_(table) {}

  // Mends wrong guesses, and plays the next frame if `goes_on`. That must leave it no more than
  // `max_depth` past `known()`. Returns how many frames it played again.
  std::uint32_t advance(bool goes_on, bool is_shown);

  // The last frame for which every seat's pad has come.
  std::uint32_t known() const;
  std::uint32_t played() const { return played_; }

  // The last frame whose state is final.
  std::uint32_t confirmed() const { return confirmed_; }

  // Holds every frame that the last `advance` confirmed.
  const Frame& frame(std::uint32_t number) const { return frames_[number % frames_.size()]; }

 private:
  static constexpr std::size_t slot_count = max_depth + 1;

  sim::Pads pads_at(std::uint32_t frame) const;
  void play(std::uint32_t frame, bool is_shown);

  LinkedSet& consoles_;
  const link::Table& table_;
  std::uint32_t played_ = 0;
  std::uint32_t confirmed_ = 0;
  std::array<Frame, slot_count + 1> frames_{};
};

}  // namespace framelock::rollback
