#include "net/server/desync.h"

#include <fmt/core.h>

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

}  // namespace framelock::server
