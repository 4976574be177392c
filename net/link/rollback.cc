#include "net/link/rollback.h"

#include <algorithm>

namespace framelock::link {

Rollback::Rollback(const sim::Rules& rules, const Terms& terms) : engine_(rules), terms_(terms) {
  if (terms.start != nullptr) {
    states_[0] = *terms.start;
  } else {
    engine_.start(states_[0], static_cast<int>(terms.player_count));
  }
}

std::size_t Rollback::slowest_seat() const {
  std::size_t slowest = terms_.seat == 0 ? 1 : 0;
  for (std::size_t seat = 0; seat < terms_.player_count; ++seat) {
    if (seat != terms_.seat && pads_[seat].count() < pads_[slowest].count()) slowest = seat;
  }
  return slowest;
}

int Rollback::lead() const {
  return static_cast<int>(pads_[terms_.seat].count() - pads_[slowest_seat()].count());
}

bool Rollback::has_room() const {
  return lead() < static_cast<int>(terms_.input_delay + max_rollback);
}

std::uint32_t Rollback::advance() {
  std::uint32_t sound = confirmed_;
  while (sound < played_ && guessed_right(sound + 1)) ++sound;
  const std::uint32_t replayed = played_ - sound;

  played_ = std::max(pads_[terms_.seat].count(), terms_.input_delay) - terms_.input_delay;
  sim::AnyWorld world = state(sound);  // on the stack, which is the console's fast memory
  for (std::uint32_t frame = sound + 1; frame <= played_; ++frame) {
    engine_.tick(world, played_pads_[frame % kept_states] = pads_at(frame));
    states_[frame % kept_states].assign(world);
  }
  confirmed_ = std::min(played_, pads_[slowest_seat()].count());
  return replayed;
}

sim::Pads Rollback::pads_at(std::uint32_t frame) const {
  sim::Pads pads{};
  for (std::size_t seat = 0; seat < terms_.player_count; ++seat) {
    pads[seat] = pads_[seat].at(std::min(frame, pads_[seat].count()));
  }
  return pads;
}

}  // namespace framelock::link
