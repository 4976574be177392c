#pragma once

// The state's fields are listed once, here. Trace columns and desync reports follow from them.

#include <array>
#include <cstddef>

#include "sim/platformer/world.h"

namespace framelock::platformer {

// A field that the first three models also have means the same here.
inline constexpr auto player_fields = std::to_array<FramelockField>({
    FRAMELOCK_SEAT_FIELD("x", World, players, x, pixel),
    FRAMELOCK_SEAT_FIELD("y", World, players, y, pixel),
    FRAMELOCK_SEAT_FIELD("vx", World, players, vx, pixel),
    FRAMELOCK_SEAT_FIELD("vy", World, players, vy, pixel),
    FRAMELOCK_SEAT_FIELD("on_ground", World, players, on_ground, 1),
    FRAMELOCK_SEAT_ENUM("facing", World, players, facing, "right left"),
    FRAMELOCK_SEAT_ENUM("anim", World, players, anim, "idle walk jump fall slide dash climb"),
    FRAMELOCK_SEAT_FIELD("anim_clock", World, players, anim_clock, 1),
    FRAMELOCK_SEAT_ENUM("status", World, players, status, "playing dead won"),
    FRAMELOCK_SEAT_ENUM("move", World, players, move, "free dash climb kick thrown"),
    FRAMELOCK_SEAT_FIELD("move_timer", World, players, move_timer, 1),
    FRAMELOCK_SEAT_FIELD("jump_counter", World, players, jump_counter, 1),
    FRAMELOCK_SEAT_FIELD("air_jumps_used", World, players, air_jumps_used, 1),
    FRAMELOCK_SEAT_FIELD("dashes_used", World, players, dashes_used, 1),
    FRAMELOCK_SEAT_FIELD("dash_cooldown", World, players, dash_cooldown, 1),
    FRAMELOCK_SEAT_FIELD("coyote_timer", World, players, coyote_timer, 1),
    FRAMELOCK_SEAT_FIELD("buffer_timer", World, players, buffer_timer, 1),
    FRAMELOCK_SEAT_FIELD("respawn_timer", World, players, respawn_timer, 1),
    FRAMELOCK_SEAT_FIELD("platform", World, players, platform, 1),
    FRAMELOCK_SEAT_FIELD("checkpoint", World, players, checkpoint, 1),
    FRAMELOCK_SEAT_FIELD("coins", World, players, coins, 1),
    FRAMELOCK_SEAT_FIELD("deaths", World, players, deaths, 1),
    FRAMELOCK_SEAT_FIELD("won_frame", World, players, won_frame, 1),
});

// These are fields of an Actor. Each name here is only the suffix of the full name.
inline constexpr auto walker_fields = std::to_array<FramelockField>({
    FRAMELOCK_FIELD("_x", Actor, x, pixel),
    FRAMELOCK_FIELD("_y", Actor, y, pixel),
    FRAMELOCK_ENUM("_state", Actor, phase, "right left dead"),
});
inline constexpr auto platform_fields = std::to_array<FramelockField>({
    FRAMELOCK_FIELD("_x", Actor, x, pixel),
    FRAMELOCK_FIELD("_y", Actor, y, pixel),
    FRAMELOCK_FIELD("_travel", Actor, phase, pixel),
});

}  // namespace framelock::platformer
