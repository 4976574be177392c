#pragma once

// The true course of one game: every seat's pads, and the states that follow from them.

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "net/link/pad_log.h"
#include "net/protocol/match.h"
#include "net/server/bounds.h"
#include "sim/engine/engine.h"

namespace framelock::server {

class Referee {
 public:
  // `rules` must outlive it. Confirmed frames go to `match`.
  Referee(const sim::Rules& rules, std::size_t player_count, protocol::MatchWriter& match,
          Time now);

  // Takes what is new in a Sync. Returns what is wrong with it, if anything.
  [[nodiscard]] std::optional<std::string_view> take(std::size_t seat, const wire::Sync& sync,
                                                     Time now);

  // The seat holds no buttons from the first frame that it has not sent, which this returns.
  std::uint32_t drop(std::size_t seat, Time now);

  // All that the seat has not acknowledged.
  void write_relay(std::size_t seat, wire::Relay& relay) const;

  const sim::Engine& engine() const { return engine_; }
  std::uint32_t confirmed() const { return confirmed_; }
  std::uint32_t pad_count(std::size_t seat) const { return seats_[seat].pads.count(); }
  std::uint32_t drop_frame(std::size_t seat) const { return seats_[seat].drop_frame; }

  // How long the game has been unable to go on for want of this seat's pads.
  Time holdup(std::size_t seat, Time now) const;

  // The true state of the first frame for which the seat sent another hash.
  const std::optional<sim::AnyWorld>& disputed(std::size_t seat) const {
    return seats_[seat].disputed;
  }

 private:
  struct Seat {
    link::PadLog pads;
    std::array<std::uint32_t, sim::max_players> heard{};
    std::uint32_t checked = 0;  // hashes found right
    std::uint32_t lead = 0;
    std::uint32_t drop_frame = 0;
    std::optional<sim::AnyWorld> disputed;
  };

  std::optional<std::string_view> take_heard(Seat& seat, const wire::Sync& sync);
  std::optional<std::string_view> check_reach(const Seat& seat, std::uint64_t last, Time now) const;
  std::optional<std::string_view> take_pads(Seat& seat, const wire::Sync& sync);
  void take_hashes(Seat& seat, const wire::Sync& sync);
  void advance(Time now);
  std::span<std::uint8_t> state(std::uint32_t frame);

  sim::Engine engine_;
  sim::AnyWorld world_;  // after the last confirmed frame
  protocol::MatchWriter& match_;
  std::vector<Seat> seats_;
  std::uint32_t confirmed_ = 0;
  Time started_at_;
  Time advanced_at_;
  // Rings, by frame. Hashes are all that a relay reads, and unlike states they stay in the cache.
  std::array<std::uint32_t, link::PadLog::kept> hashes_{};
  std::vector<std::uint8_t> states_;
};

}  // namespace framelock::server
