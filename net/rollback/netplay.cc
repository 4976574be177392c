#include "net/rollback/netplay.h"

#include <algorithm>

namespace framelock::rollback {

Netplay::Netplay(client::Client& client, LinkedSet& consoles)
    : client_(client),
      consoles_(consoles),
      timeline_(consoles, client.table()),
      plan_(best_plan()) {}

Plan Netplay::best_plan() const {
  if (const auto path = client_.path()) return plan_for(*path, consoles_.frame_cost());
  // The host has set the delay, so rollback must cover whatever that leaves.
  return {.input_delay = client_.table().terms.input_delay, .depth = max_depth};
}

// A game's frames cost more than its title screen's. Each change of delay is a small hitch, so it
// moves a frame at a time, and comes down only after long.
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

std::size_t Netplay::slowest_seat() const {
  const link::Table& table = client_.table();
  std::size_t slowest = table.terms.seat == 0 ? 1 : 0;
  for (std::size_t seat = 0; seat < table.terms.player_count; ++seat) {
    if (seat == table.terms.seat) continue;
    if (table.seats[seat].pads.count() < table.seats[slowest].pads.count()) slowest = seat;
  }
  return slowest;
}

bool Netplay::should_rest(int lead) {
  const link::Table& table = client_.table();
  link::Lead least = link::max_lead;
  for (std::size_t seat = 0; seat < table.terms.player_count; ++seat) {
    const link::Table::Seat& other = table.seats[seat];
    if (seat != table.terms.seat && !other.dropped) least = std::min(least, other.lead);
  }
  const bool rests = pace_.should_rest(lead, least);
  own().lead = pace_.lead();
  return rests;
}

void Netplay::take(sim::Pad pad) {
  client_.begin_frame();
  const auto past = client_.past_pad(pads_taken() + 1);
  is_shown_ = !past;
  if (!past) {
    ++stats_.frames;
    replan();
  }
  // After the delay has come down, the consoles first catch up with the pads.
  if (pads_taken() > timeline_.played() + plan_.input_delay) return;

  const auto lead =
      static_cast<int>(pads_taken() - client_.table().seats[slowest_seat()].pads.count());
  if (lead >= static_cast<int>(plan_.input_delay + plan_.depth)) {
    ++stats_.stalls;
    ++stats_.waiting;
  } else if (stats_.waiting = 0; !past && should_rest(lead)) {
    ++stats_.rests;
  } else {
    own().pads.push(past.value_or(pad));
  }
}

void Netplay::play(const FrameSink& on_confirmed) {
  const std::uint32_t confirmed = timeline_.confirmed();
  const std::uint32_t next = timeline_.played() + 1;
  const bool goes_on =
      next + plan_.input_delay <= pads_taken() && next <= timeline_.known() + plan_.depth;
  stats_.depth = timeline_.advance(goes_on, is_shown_);
  stats_.deepest = std::max(stats_.deepest, stats_.depth);
  for (std::uint32_t frame = confirmed + 1; frame <= timeline_.confirmed(); ++frame) {
    client_.confirm({timeline_.frame(frame).hashes.data(), client_.table().terms.player_count});
    if (on_confirmed) on_confirmed(frame, timeline_.frame(frame));
  }
}

}  // namespace framelock::rollback
