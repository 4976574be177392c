#pragma once

// What a search needs to tell two states of the built-in physics apart, besides the players' poses.

#include <cstdint>
#include <vector>

#include "sim/engine/engine.h"

namespace framelock::machines {

// For each actor, the area in which it matters to a player: about a jump round wherever it goes.
struct ActorRanges {
  std::vector<platformer::Bounds> areas;
  std::size_t walkers = 0;  // which come first
};

ActorRanges actor_ranges_of(const platformer::Course& course);

// SearchHints says what these return.
std::uint64_t mode_of(const sim::World& world, std::size_t seat, const ActorRanges& ranges);
std::uint64_t mode_of(const sim::PlatformerWorld& state, std::size_t seat,
                      const ActorRanges& ranges);
std::uint64_t fingerprint_of(const sim::AnyWorld& state);

}  // namespace framelock::machines
