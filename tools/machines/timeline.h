#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "tools/machines/keyframes.h"
#include "tools/machines/live_machine.h"

namespace framelock::machines {

// Plays a track on consoles, and records past its end. It can go back to an earlier moment, for a
// seek, a rollback or a debugger.
class Timeline {
 public:
  // The consoles from `first` to just before `end`.
  struct Seats {
    bool has(std::size_t seat) const { return seat >= first && seat < end; }

    std::size_t first = 0;
    std::size_t end = sim::max_players;
  };

  struct Options {
    Seats shown = {};
    Seats heard = {};
    bool keeps_keyframes = false;  // which seeking needs
  };

  // `track` must outlive it.
  Timeline(std::unique_ptr<LiveMachine> machine, InputTrack& track, const Options& options);

  LiveMachine& machine() const { return *machine_; }
  // These go by the first seat.
  std::uint32_t ticks() const { return machine_->ticks(0); }
  bool is_at_end() const { return ticks() >= track_.length(0); }

  // Plays one video frame, unless a console has crashed. One that is not shown is silent too.
  void run_frame(const sim::Pads& held, bool is_shown = true);
  // Erases the track from the present moment on.
  void take_over();

  // Sets out for the video frame in which that tick is taken, or for the track's end.
  void seek(std::uint32_t tick);
  // This is the tick that it is at or on its way to.
  std::uint32_t destination() const { return seek_target_.value_or(ticks()); }
  bool is_seeking() const { return seek_target_.has_value(); }
  // Plays one silent frame of the way.
  void continue_seek();

  // Goes to the last keyframe at which that seat had taken at most so many ticks.
  void rewind(std::size_t seat, std::uint32_t ticks);
  void rewind_to_start() { frame_ = keyframes_.restore(0, *machine_); }

  void save(Bytes& snapshot) const;
  // Goes back to a snapshot, and erases the track from there on.
  void roll_back(std::span<const std::uint8_t> snapshot);

  // `screen` counts the consoles that are shown.
  std::span<const std::uint32_t> picture(std::size_t screen) const;
  // Returns the samples since the last call, left and right in turn.
  std::vector<std::int16_t> take_sound() { return std::exchange(sound_, {}); }

 private:
  void play(const sim::Pads& held, bool is_drawn, bool is_heard);

  std::unique_ptr<LiveMachine> machine_;
  InputTrack& track_;
  Options options_;
  Keyframes keyframes_;
  std::uint32_t frame_ = 0;  // of video, for the keyframes
  std::optional<std::uint32_t> seek_target_;
  std::vector<std::int16_t> sound_;
};

}  // namespace framelock::machines
