#pragma once

#include <cstdint>

#include "sim/pad.h"
#include "sim/rules.h"
#include "sim/world.h"

namespace framelock::sim {

// A player stands at the start again this many frames after a death.
inline constexpr std::uint8_t respawn_frames = 30;

// Returns the state before frame 1, for 1 to `max_players` players. `rules` must pass `is_valid`.
World start_world(const Rules& rules, int player_count);

// Plays one frame of a world that was started with the same rules.
void tick(World& world, const Rules& rules, const Pads& pads);

// Returns a hash that is equal on every machine for equal worlds of one `state_version`.
std::uint32_t hash(const World& world);

}  // namespace framelock::sim
