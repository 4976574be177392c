#include "tools/search/origin.h"

#include <utility>

namespace framelock::search {
using machines::Playhead;

Origin::Origin(machines::GamePointer game, const formats::Replay& replay)
    : game_(std::move(game)), replay_(replay.path) {
  Playhead playhead(game_, replay.for_each_step);
  playhead.check_lines(replay.for_each_step, replay_);
  replay.for_each_step([&](const formats::Step& step) {
    if (std::holds_alternative<formats::RecordedHash>(step)) return;
    playhead.perform(step, replay_);
    const auto* expect = std::get_if<formats::Expect>(&step);
    if (expect == nullptr || playhead.holds(playhead.bind(expect->condition)))
      steps_.push_back(step);
  });
  end_ = playhead.bookmark();
}

Playhead Origin::playhead() const {
  if (!end_ || !game_->traits().is_saved_whole()) return play_afresh();
  Playhead playhead(game_);
  playhead.go_to(*end_);
  return playhead;
}

Playhead Origin::play_afresh() const {
  Playhead playhead(game_);
  for (const formats::Step& step : steps_) playhead.perform(step, replay_);
  return playhead;
}

}  // namespace framelock::search
