#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "net/link/packets.h"
#include "sim/rules.h"

namespace framelock::link {

// Returns a digest that is equal on consoles that would play alike, and is never 0.
std::uint32_t game_digest(const sim::Rules& rules);

enum class Presence : std::uint8_t {
  absent,
  choosing,  // it has not caught up with the parent's choice
  differs,   // its pack or its version is not the parent's
  ready,
};

// Tracks who is on the cable. It keeps no history, so consoles may come and go in any order.
class Lobby {
 public:
  // The console's own Hello counts like any other.
  void hear(std::size_t seat, const Hello& hello) { seats_[seat] = {hello, remembered_frames}; }

  // Call once a frame, to forget those who have gone.
  void age();

  Presence presence(std::size_t seat) const;

  // Returns the pack that the parent has picked.
  std::optional<std::uint16_t> choice() const;

  bool is_refereed() const;

  // Returns how many would play, or 0 if a game cannot start now.
  std::size_t ready_players() const;

 private:
  static constexpr int remembered_frames = 45;

  struct Seat {
    Hello hello;
    int frames_left = 0;
  };

  std::array<Seat, sim::max_players> seats_{};
};

}  // namespace framelock::link
