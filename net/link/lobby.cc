#include "net/link/lobby.h"

#include <algorithm>

#include "sim/engine/any_world.h"
#include "sim/hash.h"
#include "sim/pack.h"

namespace framelock::link {

std::uint32_t game_digest(const sim::Rules& rules) {
  const auto hash =
      sim::Hash{}.add_word(sim::pack_digest(rules)).add_word(sim::state_version_of(rules.tuning));
  return hash.value() == 0 ? 1 : hash.value();
}

void Lobby::age() {
  for (Seat& seat : seats_) {
    if (seat.frames_left > 0) --seat.frames_left;
  }
}

Presence Lobby::presence(std::size_t seat) const {
  const Hello& hello = seats_[seat].hello;
  const bool is_vacancy = hello.refereed && hello.digest == 0;
  if (seats_[seat].frames_left == 0 || is_vacancy) return Presence::absent;
  if (hello.version != cable_version) return Presence::differs;
  if (hello.choice != choice()) return Presence::choosing;
  const bool same = hello.digest != 0 && hello.digest == seats_[0].hello.digest;
  return same ? Presence::ready : Presence::differs;
}

std::optional<std::uint16_t> Lobby::choice() const {
  const Seat& parent = seats_[0];
  if (parent.frames_left == 0 || parent.hello.version != cable_version) return std::nullopt;
  return parent.hello.choice;
}

bool Lobby::is_refereed() const {
  return std::ranges::any_of(
      seats_, [](const Seat& seat) { return seat.frames_left > 0 && seat.hello.refereed; });
}

std::size_t Lobby::ready_players() const {
  std::size_t count = 0;
  while (count < seats_.size() && presence(count) == Presence::ready) ++count;
  for (std::size_t seat = count; seat < seats_.size(); ++seat) {
    if (presence(seat) != Presence::absent) return 0;
  }
  return count >= min_players ? count : 0;
}

}  // namespace framelock::link
