#include "net/rollback/netplay.h"

#include <algorithm>

namespace framelock::rollback {

Netplay::Netplay(client::Client& client, LinkedSet& consoles)
    : client_(client),
      consoles_(consoles),
      rollback_(client.table().seats, client.table().terms.player_count, client.table().terms.seat),
      plan_(best_plan()) {}

Plan Netplay::best_plan() const {
  if (const auto path = client_.path()) return plan_for(*path, consoles_.frame_cost());
  // The host has set the delay, so rollback must cover whatever that leaves.
  return {.input_delay = client_.table().terms.input_delay, .depth = max_depth};
}

// The plan must change because a game's frames cost more than its title screen's. Each change of
// delay is a small hitch, so the delay moves one frame at a time, and is slow to come down.
void Netplay::replan() {
  constexpr int frames_before_more = 60;
  constexpr int frames_before_less = 600;
  const Plan best = best_plan();
  plan_.depth = best.depth;
  if (best.input_delay > plan_.input_delay) {
    frames_off_plan_ = std::max(frames_off_plan_, 0) + 1;
  } else {
    frames_off_plan_ = best.input_delay < plan_.input_delay ? std::min(frames_off_plan_, 0) - 1 : 0;
  }
  if (frames_off_plan_ > -frames_before_less && frames_off_plan_ < frames_before_more) return;
  plan_.input_delay += frames_off_plan_ > 0 ? 1 : -1;
  frames_off_plan_ = 0;
}

void Netplay::take(sim::Pad pad) {
  client_.begin_frame();
  const auto past = client_.past_pad(pads_taken() + 1);
  is_shown_ = !past;
  if (!past) replan();
  // After the delay has come down, the consoles first catch up with the pads.
  if (pads_taken() > rollback_.played() + plan_.input_delay) return;
  rollback_.take(past.value_or(pad), plan_.input_delay + plan_.depth, past.has_value());
}

void Netplay::play(const FrameSink& on_confirmed) {
  static_assert(max_depth < link::Rollback::kept_frames);
  constexpr std::size_t slots = max_depth + 1;
  const std::uint32_t confirmed = rollback_.confirmed();
  const std::uint32_t known = rollback_.known();
  const std::uint32_t next = rollback_.played() + 1;
  const bool goes_on = next + plan_.input_delay <= pads_taken() && next <= known + plan_.depth;

  const std::uint32_t first_wrong = rollback_.rewind() + 1;
  if (first_wrong < next) consoles_.load(first_wrong % slots);
  rollback_.play_to(goes_on ? next : next - 1, [&](std::uint32_t frame, const sim::Pads& pads) {
    // Only a guess can have to be taken back.
    if (frame > known) consoles_.save(frame % slots);
    hashes_[frame % hashes_.size()] = consoles_.run_frame(frame, pads, frame == next && is_shown_);
  });

  for (std::uint32_t frame = confirmed + 1; frame <= rollback_.confirmed(); ++frame) {
    client_.confirm({hashes(frame).data(), client_.table().terms.player_count});
    if (on_confirmed) on_confirmed(frame);
  }
}

}  // namespace framelock::rollback
