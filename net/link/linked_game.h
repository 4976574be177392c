#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "net/link/desync_check.h"
#include "net/link/pace.h"
#include "net/link/packets.h"
#include "net/link/port.h"
#include "net/link/rollback.h"
#include "net/link/stream.h"

namespace framelock::link {

// A console that is not heard for this long has been unplugged.
inline constexpr int unplugged_frames = 180;

struct Departure {
  Ending ending = Ending::left;
  std::size_t seat = 0;  // who left, fell silent or disagreed
};

struct Stats {
  std::uint32_t frames = 0;   // of the display, since the first pad was read
  std::uint32_t stalls = 0;   // frames spent waiting for pads
  std::uint32_t rests = 0;    // frames given up to stay level
  std::uint32_t depth = 0;    // frames played again in the latest update
  std::uint32_t deepest = 0;  // the most in any update
  std::uint32_t waiting = 0;  // stalls in a row, up to now
};

// One linked game as one console sees it.
class LinkedGame {
 public:
  // The console that starts the game passes the `call` that starts the others.
  LinkedGame(const sim::Rules& rules, const Terms& terms, const std::optional<Hello>& call);

  void hear(std::size_t seat, const Packet& packet);

  // One frame of the display. `pad` is unused if the game has to wait.
  void update(std::optional<sim::Pad> pad, Outbox& outbox);

  const Terms& terms() const { return rollback_.terms(); }
  const Rollback& rollback() const { return rollback_; }
  const Stats& stats() const { return stats_; }
  const std::optional<Departure>& departure() const { return departure_; }
  bool is_dropped(std::size_t seat) const { return peers_[seat].dropped; }

  // How many local pads have been taken. The next is that of the frame after.
  std::uint32_t pads_taken() const { return own_pads().count(); }

 private:
  struct Peer {
    std::uint32_t heard = 0;  // how many of our pads it has
    int silence = 0;          // frames
    Lead lead = 0;
    bool playing = false;
    bool dropped = false;
  };

  const PadLog& own_pads() const { return rollback_.pads(terms().seat); }
  void for_each_peer(auto action);
  void hear_inputs(std::size_t seat, const Inputs& inputs);
  void watch_peers();
  void take(sim::Pad pad);
  Inputs next_inputs();
  void play(Outbox& outbox);
  void end(Departure departure);

  Rollback rollback_;
  std::optional<Hello> call_;  // until everyone has answered it
  std::array<Peer, sim::max_players> peers_{};
  PadSender sender_;
  Pace pace_;
  DesyncCheck desync_check_;
  Stats stats_;
  std::optional<Departure> departure_;
};

}  // namespace framelock::link
