#include "net/server/desync.h"

#include <fmt/core.h>

#include <cstring>

#include "sim/field_text.h"
#include "sim/fields.h"

namespace framelock::server {

std::string describe_desync(const sim::World& truth, std::string_view theirs, std::size_t seat,
                            std::int32_t scale) {
  const std::string heading =
      fmt::format("desync at frame {} on player {}'s console", truth.frame, seat + 1);
  sim::World world;
  if (theirs.size() != sizeof world) return heading + ", which did not show its state";
  std::memcpy(static_cast<void*>(&world), theirs.data(), sizeof world);

  const auto difference = sim::first_difference(truth, world);
  if (!difference) return heading + ": its state is right, but its hash is not";
  const sim::Field& field = *difference->field;
  const std::string owner =
      difference->player == 0 ? "the world" : fmt::format("player {}", difference->player);
  return fmt::format("{}: {}'s {} is {} there and {} on the server", heading, owner, field.name,
                     sim::ValueText(field, difference->second, scale).view(),
                     sim::ValueText(field, difference->first, scale).view());
}

}  // namespace framelock::server
