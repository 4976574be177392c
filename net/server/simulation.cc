#include "net/server/simulation.h"

#include <fmt/core.h>

#include <algorithm>

#include "net/link/pad_log.h"
#include "net/protocol/protocol.h"
#include "sim/engine/state_fields.h"

namespace framelock::server {

std::string describe_desync(const sim::AnyWorld& truth, std::string_view theirs, std::size_t seat,
                            const sim::Engine& engine) {
  const std::string heading =
      fmt::format("desync at frame {} on player {}'s console", truth.frame(), seat + 1);
  if (theirs.size() != truth.bytes().size()) return heading + ", which did not show its state";
  const auto world = sim::AnyWorld::from_bytes(protocol::as_bytes(theirs));

  const auto difference = sim::first_mismatch(engine, truth, world.value());
  if (!difference) return heading + ": its state is right, but its hash is not";
  const std::string owner =
      difference->player == 0 ? "the world" : fmt::format("player {}", difference->player);
  return fmt::format("{}: {}'s {} is {} there and {} on the server", heading, owner,
                     difference->field, difference->second, difference->first);
}

Simulation::Simulation(const sim::Rules& rules, std::size_t player_count)
    : rules_(rules),
      world_(engine_.start(static_cast<int>(player_count))),
      states_(link::PadLog::kept * world_.bytes().size()) {}

std::span<std::uint8_t> Simulation::state(std::uint32_t frame) {
  const std::size_t size = world_.bytes().size();
  return std::span(states_).subspan(frame % link::PadLog::kept * size, size);
}

std::uint32_t Simulation::play(const sim::Pads& pads) {
  engine_.tick(world_, pads);
  std::ranges::copy(world_.bytes(), state(world_.frame()).begin());
  return sim::hash(world_);
}

void Simulation::keep_for(std::size_t seat, std::uint32_t frame) {
  kept_[seat] = sim::AnyWorld::from_bytes(state(frame));
}

std::string Simulation::report_desync(std::size_t seat, std::string_view their_state) const {
  return describe_desync(kept_[seat].value(), their_state, seat, engine_);
}

}  // namespace framelock::server
