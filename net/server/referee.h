#pragma once

// The referee holds the authoritative record of one game: every seat's pads, and their hashes.

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "net/link/pad_log.h"
#include "net/protocol/match.h"
#include "net/server/limits.h"
#include "net/server/simulation.h"

namespace framelock::server {

class Referee {
 public:
  // A ROM has no simulation, so its seats' hashes are compared instead. Frames go to `match`.
  Referee(std::unique_ptr<Simulation> simulation, std::size_t player_count,
          protocol::MatchWriter& match, Time now);

  // Takes what is new in a Sync. Returns what is wrong with it, if anything.
  [[nodiscard]] std::optional<std::string_view> take(std::size_t seat, const wire::Sync& sync,
                                                     Time now);

  // Drops the seat, which holds no buttons from its first unsent frame on. Returns that frame.
  std::uint32_t drop(std::size_t seat, Time now);

  // Writes all that the seat has not acknowledged.
  void write_relay(std::size_t seat, wire::Relay& relay) const;

  // Briefs a seat that will know only what the match holds now. Later relays go on from there.
  void write_briefing(std::size_t seat, wire::Briefing& briefing);

  std::uint32_t pad_count(std::size_t seat) const { return seats_[seat].pads.count(); }
  std::uint32_t drop_frame(std::size_t seat) const { return seats_[seat].drop_frame; }

  // Returns how long the game has been waiting for this seat's pads.
  Time stalled_for(std::size_t seat, Time now) const;
  void excuse_stall(Time now) { advanced_at_ = now; }

  // Returns the first frame for which the seat's hash was not the simulation's, or 0.
  std::uint32_t disputed_frame(std::size_t seat) const { return seats_[seat].disputed_frame; }
  const Simulation& simulation() const { return *simulation_; }

  // A quarrel ends the game, because without a simulation nobody is known to be right.
  const std::optional<protocol::Quarrel>& quarrel() const { return quarrel_; }

 private:
  struct Seat {
    link::PadLog pads;
    std::array<std::uint32_t, sim::max_players> heard{};
    std::uint32_t checked = 0;  // frames whose hashes were not found wrong
    std::uint32_t lead = 0;
    std::uint32_t drop_frame = 0;
    std::uint32_t disputed_frame = 0;
  };

  std::optional<std::string_view> take_heard(Seat& seat, const wire::Sync& sync);
  std::optional<std::string_view> check_reach(const Seat& seat, std::uint64_t last, Time now) const;
  std::optional<std::string_view> take_pads(Seat& seat, const wire::Sync& sync);
  void take_hashes(std::size_t seat, const wire::Sync& sync);
  void dispute(std::size_t seat, std::uint32_t frame, std::span<const std::uint32_t> theirs);
  void advance(Time now);
  void record();
  void record_to(std::uint32_t last_frame);
  sim::Pads pads_at(std::uint32_t frame) const;
  std::span<std::uint32_t> hashes(std::uint32_t frame);

  std::unique_ptr<Simulation> simulation_;
  protocol::MatchWriter& match_;
  std::vector<Seat> seats_;
  std::size_t hashes_per_frame_;
  std::uint32_t confirmed_ = 0;  // the last frame with every seat's pad
  std::uint32_t hashed_ = 0;     // the last frame with hashes to compare with
  Time started_at_;
  Time advanced_at_;
  std::optional<protocol::Quarrel> quarrel_;
  // These two are rings, indexed by frame.
  std::vector<std::uint32_t> hashes_;
  std::array<std::uint8_t, link::PadLog::kept> hashers_{};  // the seat that gave them first
};

}  // namespace framelock::server
