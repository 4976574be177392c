#pragma once

#include <cstdint>

#include "sim/pad.h"
#include "sim/rules.h"
#include "sim/world.h"

namespace framelock::sim {

// Frames from a death to the one on which the player stands at the start again.
inline constexpr std::uint8_t respawn_frames = 30;

// The state before frame 1, for 1 to `max_players` players. The rules must pass `is_valid`.
World start_world(const Rules& rules, int player_count);

// Plays one frame of a world that was started with the same rules.
void tick(World& world, const Rules& rules, const Pads& pads);

// Equal on every machine for equal worlds of one `state_version`.
std::uint32_t hash(const World& world);

}  // namespace framelock::sim
