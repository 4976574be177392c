#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/engine/engine.h"

namespace framelock::server {

// Names the first field in which a client's state differs from the true one, and both values.
// `theirs` is as the client sent it, and may be anything.
std::string describe_desync(const sim::AnyWorld& truth, std::string_view theirs, std::size_t seat,
                            const sim::Engine& engine);

// The server plays a pack itself, to know whose hash is right.
class Simulation {
 public:
  // The tiles of `rules` must outlive it.
  Simulation(const sim::Rules& rules, std::size_t player_count);
  Simulation(const Simulation&) = delete;

  // Returns the hash of the state after the frame.
  std::uint32_t play(const sim::Pads& pads);

  // Sets a recent frame's state aside until the seat has shown its own.
  void keep_for(std::size_t seat, std::uint32_t frame);

  std::string report_desync(std::size_t seat, std::string_view their_state) const;

 private:
  std::span<std::uint8_t> state(std::uint32_t frame);

  sim::Rules rules_;
  sim::Engine engine_{rules_};
  sim::AnyWorld world_;
  std::vector<std::uint8_t> states_;  // a ring, by frame, of only the bytes that the game uses
  std::array<std::optional<sim::AnyWorld>, sim::max_players> kept_{};
};

}  // namespace framelock::server
