#include "net/rollback/timeline.h"

#include <algorithm>

namespace framelock::rollback {

std::uint32_t Timeline::advance(bool goes_on, bool is_shown) {
  std::uint32_t sound = confirmed_;
  while (sound < played_ && frame(sound + 1).pads == pads_at(sound + 1)) ++sound;
  const std::uint32_t replayed = played_ - sound;
  if (replayed > 0) consoles_.load((sound + 1) % slot_count);
  while (sound < played_) play(++sound, /*is_shown=*/false);
  if (goes_on) play(++played_, is_shown);
  confirmed_ = std::min(played_, known());
  return replayed;
}

void Timeline::play(std::uint32_t frame, bool is_shown) {
  // Only a guess can have to be taken back.
  if (frame > known()) consoles_.save(frame % slot_count);
  const sim::Pads pads = pads_at(frame);
  frames_[frame % frames_.size()] = {pads, consoles_.run_frame(frame, pads, is_shown)};
}

std::uint32_t Timeline::known() const {
  std::uint32_t known = UINT32_MAX;
  for (std::size_t seat = 0; seat < table_.terms.player_count; ++seat) {
    known = std::min(known, table_.seats[seat].pads.count());
  }
  return known;
}

sim::Pads Timeline::pads_at(std::uint32_t frame) const {
  sim::Pads pads{};
  for (std::size_t seat = 0; seat < table_.terms.player_count; ++seat) {
    const link::PadLog& log = table_.seats[seat].pads;
    pads[seat] = log.at(std::min(frame, log.count()));
  }
  return pads;
}

}  // namespace framelock::rollback
