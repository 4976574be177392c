#pragma once

#include <optional>

#include "sim/engine/any_world.h"
#include "tools/machines/input_track.h"
#include "tools/play/environment.h"

namespace framelock::play {

// Turns a session's play into replays, one for each take.
class Recorder {
 public:
  explicit Recorder(Environment& environment) : environment_(environment) {}

  // This holds the present take's inputs. The timeline plays from it and adds to it.
  machines::InputTrack& track() { return track_; }
  const machines::InputTrack& track() const { return track_; }

  // Drops whatever has not been stored. A take that needs confirming holds only confirmed ticks.
  void begin_take(formats::Scenario scenario, machines::InputTrack track,
                  bool needs_confirming = false);
  // Adds a frame that framelock's own ROM has played. That ROM reports the pads that its physics
  // was given, which leaves out menus and pauses.
  void add_frame(const sim::Pads& pads, const sim::AnyWorld& world);
  // The room's match is known to hold so many ticks.
  void confirm(const machines::Ticks& ticks);

  // This is empty if nothing has been played. It is also empty after a win until a button is
  // pressed, so that a game which restarts by itself does not replace the win.
  std::optional<Take> take() const;

  void autosave();
  // Stores the take as it is now, for good.
  void keep_take();
  void end_take();

 private:
  Environment& environment_;
  Interval autosaves_{autosave_interval};
  std::optional<formats::Scenario> scenario_;  // empty between takes
  machines::InputTrack track_;
  std::optional<machines::Ticks> confirmed_;
  machines::Ticks won_frames_{};  // 0 for a seat that has not won
  bool follows_win_ = false;
};

}  // namespace framelock::play
