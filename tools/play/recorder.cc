#include "tools/play/recorder.h"

#include <algorithm>

#include "tools/formats/wins.h"

namespace framelock::play {

void Recorder::begin_take(formats::Scenario scenario, machines::InputTrack track,
                          bool needs_confirming) {
  scenario_ = std::move(scenario);
  track_ = std::move(track);
  confirmed_ = needs_confirming ? std::optional(machines::Ticks{}) : std::nullopt;
  won_frames_ = {};
}

void Recorder::add_frame(const sim::Pads& pads, const sim::AnyWorld& world) {
  track_.add_tick(pads);
  for (std::size_t seat = 0; seat < world.player_count(); ++seat) {
    won_frames_[seat] = world.player(seat).won_frame;
  }
}

void Recorder::confirm(const machines::Ticks& ticks) {
  if (confirmed_) confirmed_ = std::max(*confirmed_, ticks);
}

std::optional<Take> Recorder::take() const {
  if (!scenario_) return std::nullopt;
  machines::InputTrack track = track_;
  if (confirmed_) {
    track.cut(*confirmed_);
    track.trim();
  }
  Take take{track.as_replay(*scenario_), track.length() - track.untraced_ticks()};
  take.draft.comment = "Recorded by framelock-gba.";
  take.draft.closing_expects =
      formats::expects_of_wins(scenario_->player_count, [&](std::size_t seat) {
        const bool has_won = won_frames_[seat] != 0 && won_frames_[seat] <= track.length();
        return has_won ? sim::Status::won : sim::Status::playing;
      });
  const auto has_no_button = [](const formats::Hold& hold) { return hold.pads == sim::Pads{}; };
  const bool is_idle =
      take.draft.closing_expects.empty() && std::ranges::all_of(take.draft.holds, has_no_button);
  if (track.length() == 0 || (follows_win_ && is_idle)) return std::nullopt;
  return take;
}

void Recorder::autosave() {
  if (!autosaves_.is_due(environment_.now())) return;
  if (std::optional<Take> draft = take())
    environment_.store_replay(*std::move(draft), Environment::Copy::draft);
}

void Recorder::keep_take() {
  std::optional<Take> kept = take();
  if (!kept) return;
  follows_win_ = !kept->draft.closing_expects.empty();
  environment_.store_replay(*std::move(kept), Environment::Copy::final);
}

void Recorder::end_take() {
  keep_take();
  scenario_.reset();
}

}  // namespace framelock::play
