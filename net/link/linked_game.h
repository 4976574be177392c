#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "net/link/desync_check.h"
#include "net/link/packets.h"
#include "net/link/port.h"
#include "net/link/rollback.h"
#include "net/link/stream.h"
#include "sim/engine/engine.h"

namespace framelock::link {

// The ROM plays at most so many frames on guessed inputs.
inline constexpr std::uint32_t max_rollback = 8;

// A console that is not heard for this long has been unplugged.
inline constexpr int unplugged_frames = 180;

struct Terms {
  std::size_t player_count = 0;
  std::size_t seat = 0;                  // the local player's, from 0
  std::uint32_t input_delay = 0;         // frames from reading a pad to playing it
  const sim::AnyWorld* start = nullptr;  // in place of the level's own
};

struct Departure {
  Ending ending = Ending::left;
  std::size_t seat = 0;  // who left, fell silent or disagreed
};

// This is one linked game as one console sees it.
class LinkedGame {
 public:
  // `rules` must outlive it. The console that starts the game passes the `call` that starts the
  // others.
  LinkedGame(const sim::Rules& rules, const Terms& terms, const std::optional<Hello>& call);

  void hear(std::size_t seat, const Packet& packet);

  // Call once for each frame of the display. `pad` is unused if the game has to wait.
  void update(std::optional<sim::Pad> pad, Outbox& outbox);

  // This is the state to draw, which may rest on guesses.
  const sim::AnyWorld& world() const { return state(rollback_.played()); }
  // The state is kept for every frame that the last update confirmed, and for those after it.
  const sim::AnyWorld& state(std::uint32_t frame) const {
    return states_[frame % Rollback::kept_frames];
  }

  const Terms& terms() const { return terms_; }
  const Rollback& rollback() const { return rollback_; }
  const Stats& stats() const { return rollback_.stats(); }
  const std::optional<Departure>& departure() const { return departure_; }
  bool is_dropped(std::size_t seat) const { return seats_[seat].dropped; }
  std::uint32_t pads_taken() const { return rollback_.pads_taken(); }

 private:
  struct Peer {
    std::uint32_t heard = 0;  // how many of our pads it has
    int silence = 0;          // frames
    bool playing = false;
  };

  const PadLog& own_pads() const { return seats_[terms_.seat].pads; }
  void for_each_peer(auto action);
  void hear_inputs(std::size_t seat, const Inputs& inputs);
  void watch_peers();
  Inputs next_inputs();
  void play(Outbox& outbox);
  void end(Departure departure);

  sim::Engine engine_;
  Terms terms_;
  Seats seats_{};
  Rollback rollback_{seats_, terms_.player_count, terms_.seat};
  std::array<sim::AnyWorld, Rollback::kept_frames> states_{};
  std::optional<Hello> call_;  // until everyone has answered it
  std::array<Peer, sim::max_players> peers_{};
  PadSender sender_;
  DesyncCheck desync_check_;
  std::optional<Departure> departure_;
};

}  // namespace framelock::link
