#include "tools/verify/report/stills.h"

#include "tools/verify/play.h"

namespace framelock::report {

Still Still::of(machines::Playhead& playhead) {
  Still still{playhead.frame()};
  if (auto* display = playhead.machine().as<machines::Display>()) {
    for (std::size_t seat = 0; seat < playhead.seats(); ++seat)
      still.screens.push_back(display->screen(seat));
  }
  return still;
}

// A divergence is often less than a pixel at first, and plain to see half a second later.
std::set<std::int64_t> frames_around(std::int64_t frame) {
  constexpr std::int64_t every_frame_within = 10;
  std::set<std::int64_t> frames;
  for (std::int64_t distance = 0; distance <= every_frame_within; ++distance)
    frames.insert({frame - distance, frame + distance});
  for (const std::int64_t distance : {15, 20, 30, 45, 60})
    frames.insert({frame - distance, frame + distance});
  return frames;
}

std::vector<Still> play_for_stills(const machines::Playable& playable,
                                   const std::set<std::int64_t>& frames) {
  std::vector<Still> stills;
  if (frames.empty()) return stills;
  machines::Playable shortened = playable;
  shortened.replay.for_each_step = [&](const formats::StepSink& sink) {
    playable.replay.for_each_step([&](const formats::Step& step) {
      if (stills.size() < frames.size()) sink(step);
    });
  };
  const auto on_frame = [&](machines::Playhead& playhead, const formats::Hold&) {
    if (frames.contains(playhead.frame())) stills.push_back(Still::of(playhead));
  };
  verify::play(shortened, {.on_frame = on_frame});
  return stills;
}

}  // namespace framelock::report
