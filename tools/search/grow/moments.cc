#include "tools/search/grow/moments.h"

#include <utility>

#include "tools/search/budget.h"
#include "tools/verify/invariants.h"

namespace framelock::search {
namespace {

// A `wait` hides how long a replay is, so the moments are thinned out whenever there are too many.
class MomentTaker {
 public:
  MomentTaker(const machines::Playable& playable, std::size_t most)
      : playable_(playable), most_(most) {}

  std::vector<Moment> run() && {
    const formats::Replay& replay = playable_.replay;
    try {
      machines::Playhead playhead(playable_.game, replay.for_each_step);
      const verify::Invariants invariants(playhead);
      bool is_traced = !replay.inputs.starts_untraced();
      const machines::Playhead::FrameSink on_frame = [&](const formats::Hold& hold) {
        here_.begun = {here_.begun.frames + 1, hold.pads};
        if (!is_traced) return;
        if (invariants.broken()) throw machines::Fault("it breaks always");
        if (playhead.frame() % stride_ == 0) take(playhead);
      };
      replay.for_each_step([&](const formats::Step& step) {
        // The first moment comes after any opening `set` lines.
        if (is_traced && plays_frames(step) && moments_.empty()) take(playhead);
        playhead.perform(step, replay.path, on_frame);
        is_traced = is_traced || std::holds_alternative<formats::TraceFromHere>(step);
        here_ = {&playable_, here_.steps_done + 1};
      });
      const bool has_end = !moments_.empty() && moments_.back().mark.frame == playhead.frame();
      if (has_end || moments_.size() >= most_) moments_.pop_back();
      take(playhead);
    } catch (const machines::Fault&) {  // NOLINT(bugprone-empty-catch)
      // The replay's own test says what is wrong.
    }
    return std::move(moments_);
  }

 private:
  void take(const machines::Playhead& playhead) {
    moments_.emplace_back(here_).mark = compact_bookmark(playhead);
    if (moments_.size() <= most_) return;
    stride_ *= 2;
    std::erase_if(moments_, [&](const Moment& each) { return each.mark.frame % stride_ != 0; });
  }

  const machines::Playable& playable_;
  std::size_t most_;
  std::uint32_t stride_ = 4;  // frames
  Moment here_{&playable_};
  std::vector<Moment> moments_;
};

}  // namespace

std::vector<formats::Step> Moment::steps() const {
  std::vector<formats::Step> kept;
  std::size_t count = 0;
  replay->replay.for_each_step([&](const formats::Step& step) {
    const bool is_check = std::holds_alternative<formats::Expect>(step) ||
                          std::holds_alternative<formats::ScreenLine>(step) ||
                          std::holds_alternative<formats::RecordedHash>(step);
    if (count++ < steps_done && !is_check) kept.push_back(step);
  });
  if (begun.frames > 0) kept.emplace_back(begun);
  return kept;
}

std::vector<Moment> take_moments(const machines::Playable& replay, std::size_t most) {
  return MomentTaker(replay, most).run();
}

}  // namespace framelock::search
