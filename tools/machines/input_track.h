#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "tools/formats/replay_draft.h"
#include "tools/machines/game.h"

namespace framelock::machines {

// A count of ticks for each seat.
using Ticks = std::array<std::uint32_t, sim::max_players>;

// A game's inputs by tick, to be played back or recorded over. Seats may have different lengths.
class InputTrack {
 public:
  // A replay's line that is no input.
  struct Line {
    bool writes(std::size_t seat) const {
      return subject.seat == seat && subject.column >= formats::first_game_column;
    }

    std::uint32_t tick = 0;  // that it stands before
    formats::Step step = {};
    formats::Subject subject = {};  // of a `set`
    std::int64_t raw = 0;
  };

  explicit InputTrack(std::size_t seats = 1) : pads_(seats) {}

  // Adds a replay's steps, with its waits played out. If the game fails during a wait, this throws
  // the Fault, and the track ends with the frame that shows it.
  void add_replay(const formats::Replay& replay, const GamePointer& game);
  // Adds the game's set-ups in the same way, as ticks that are not traced.
  void add_setups(const GamePointer& game);
  void add_tick(const sim::Pads& pads);
  // Returns the seat's pad on that tick. At the seat's end it is `held`, which is then added.
  sim::Pad take(std::size_t seat, std::uint32_t tick, sim::Pad held);

  // Drops all that follows so many ticks.
  void cut(const Ticks& ticks);
  // Drops the last ticks that only some seats have taken, unless a button is held on them.
  void trim();

  std::uint32_t length(std::size_t seat) const { return pads_[seat].size(); }
  std::uint32_t length() const;  // of the longest seat
  // These are the ticks before the replay's frame 1.
  std::uint32_t untraced_ticks() const { return untraced_ticks_; }
  // Past its own length a seat has no buttons.
  sim::Pads pads(std::uint32_t tick) const;
  std::span<const Line> lines_before(std::uint32_t tick) const;

  std::vector<formats::Hold> holds(std::uint32_t first = 0, std::uint32_t end = UINT32_MAX) const;
  // The draft has no expects, since they were about other inputs.
  formats::ReplayDraft as_replay(formats::Scenario scenario) const;

 private:
  void add_hold(const formats::Hold& hold);

  std::vector<std::vector<sim::Pad>> pads_;  // by seat
  std::vector<Line> lines_;
  std::uint32_t untraced_ticks_ = 0;
};

}  // namespace framelock::machines
