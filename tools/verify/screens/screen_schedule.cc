#include "tools/verify/screens/screen_schedule.h"

#include <fmt/core.h>

#include <utility>

namespace framelock::verify {

bool has_pictures(const machines::Playable& playable) {
  return playable.game->traits().rules.screens != 0 || playable.replay.inputs.has_screen_line();
}

ScreenSchedule::ScreenSchedule(const machines::Playable& playable, machines::Playhead& playhead,
                               Sink sink)
    : replay_(playable.replay),
      playhead_(playhead),
      sink_(std::move(sink)),
      period_(playhead.traits().rules.screens) {
  if (period_ != 0 && !replay_.inputs.starts_untraced())
    check_count(replay_.inputs.frames() / period_);
}

void ScreenSchedule::take() {
  if (std::exchange(last_frame_, playhead_.frame()) == playhead_.frame()) return;
  check_count(++taken_);
  Picture picture;
  for (std::size_t seat = 0; seat < playhead_.seats(); ++seat) {
    picture.push_back(playhead_.machine().as<machines::Display>()->screen(seat));
    for (std::uint32_t& pixel : picture.back().pixels) pixel |= opaque;
  }
  sink_(playhead_.frame(), picture);
}

void ScreenSchedule::check_count(std::size_t pictures) const {
  if (pictures <= max_pictures) return;
  throw InputError(replay_.path,
                   fmt::format("it has more than the limit of {} pictures; raise screens in the "
                               "game file, or split the replay",
                               max_pictures));
}

}  // namespace framelock::verify
