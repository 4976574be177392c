#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "tools/verify/report/gif/picture.h"
#include "tools/verify/report/recording.h"

namespace framelock::report {

// Draws the players' paths over their level, beside the golden's if that differs.
class PathPlotter {
 public:
  // The recording must have frames, with x and y, and outlive it.
  PathPlotter(const Recording& recording, const verify::Verdict& verdict);

  // Pictures must be taken in order, as the camera moves a little with each.
  Picture take(std::size_t index);

 private:
  // Holds where the feet are on each frame, if they can be read.
  using Route = std::vector<std::optional<sim::Point>>;

  sim::Point on_screen(sim::Point at) const { return {at.x - camera_.x, at.y - camera_.y}; }
  sim::Point centred_on(sim::Point feet) const;
  void pan_toward(sim::Point feet);
  void draw_level(Picture& picture) const;
  void draw_props(Picture& picture) const;
  void draw_ghosts(Picture& picture, std::size_t index, bool is_golden) const;

  std::optional<sim::Level> level_;
  const Trace& trace_;
  RowQueue rows_;  // the first player's, popped as far as the last picture
  std::vector<machines::Prop> props_;
  Picture blank_;
  std::vector<Route> golden_;
  std::vector<Route> now_;
  sim::Point body_;       // its size
  std::size_t seat_ = 0;  // the camera follows this player
  std::optional<std::size_t> divergence_;
  sim::Point camera_;  // its top left
  sim::Point aim_;
};

}  // namespace framelock::report
