#include "net/link/rollback.h"

namespace framelock::link {

void Rollback::take(sim::Pad pad, std::uint32_t max_frames_ahead, bool is_catching_up) {
  if (!is_catching_up) ++stats_.frames;
  const auto frames_ahead = static_cast<int>(pads_taken() - seats_[slowest_seat()].pads.count());
  if (frames_ahead >= static_cast<int>(max_frames_ahead)) {
    ++stats_.stalls;
    ++stats_.waiting;
    return;
  }
  stats_.waiting = 0;
  if (!is_catching_up && should_rest(frames_ahead)) {
    ++stats_.rests;
  } else {
    seats_[local_seat_].pads.push(pad);
  }
}

bool Rollback::should_rest(int frames_ahead) {
  Lead least = max_lead;
  for (std::size_t seat = 0; seat < player_count_; ++seat) {
    if (seat != local_seat_ && !seats_[seat].dropped) least = std::min(least, seats_[seat].lead);
  }
  const bool rests = pace_.should_rest(frames_ahead, least);
  seats_[local_seat_].lead = pace_.lead();
  return rests;
}

std::uint32_t Rollback::rewind() {
  std::uint32_t correct = confirmed_;
  while (correct < played_ && played_with(correct + 1) == pads_at(correct + 1)) ++correct;
  stats_.depth = played_ - correct;
  stats_.deepest = std::max(stats_.deepest, stats_.depth);
  return played_ = correct;
}

std::size_t Rollback::slowest_seat() const {
  std::size_t slowest = local_seat_ == 0 ? 1 : 0;
  for (std::size_t seat = 0; seat < player_count_; ++seat) {
    if (seat == local_seat_) continue;
    if (seats_[seat].pads.count() < seats_[slowest].pads.count()) slowest = seat;
  }
  return slowest;
}

sim::Pads Rollback::pads_at(std::uint32_t frame) const {
  sim::Pads pads{};
  for (std::size_t seat = 0; seat < player_count_; ++seat) {
    const PadLog& log = seats_[seat].pads;
    pads[seat] = log.at(std::min(frame, log.count()));
  }
  return pads;
}

}  // namespace framelock::link
