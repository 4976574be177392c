#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "tools/formats/replay_writer.h"
#include "tools/machines/live_machine.h"
#include "tools/machines/loader/loader.h"

namespace framelock::play {

// A game's inputs by tick, to be played back or recorded over.
class InputTrack {
 public:
  explicit InputTrack(std::size_t seats) : log_(seats) {}

  // A replay's, with its waits played out. One that never ends cuts the tape short.
  explicit InputTrack(const machines::Playable& playable);

  // The ticks before the replay's frame 1.
  std::uint32_t untraced_ticks() const { return untraced_ticks_; }
  std::uint32_t length() const { return log_.length(); }
  std::uint32_t length(std::size_t seat) const { return log_.length(seat); }

  // From within the keypad: makes the writes that are due, and gives the buttons, if it has any.
  std::optional<sim::Pad> play(machines::LiveMachine& machine, std::size_t seat,
                               std::uint32_t tick) const;

  void record(std::size_t seat, std::uint32_t tick, sim::Pad pad) { log_.put(seat, tick, pad); }

  // Drops all that the machine has not yet played.
  void cut_at(const machines::LiveMachine& machine);

  // It has no expects: they were about other inputs.
  formats::ReplayDraft as_replay(formats::Scenario scenario) const;

 private:
  // A line that is no input, and that stands before a tick.
  struct Mark {
    std::uint32_t tick = 0;
    formats::Step step;
    formats::Subject subject = {};  // of a `set`
    std::int64_t raw = 0;
  };

  machines::TickLog log_;
  std::vector<Mark> marks_;
  std::uint32_t untraced_ticks_ = 0;
};

}  // namespace framelock::play
