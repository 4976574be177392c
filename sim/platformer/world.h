#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "sim/platformer/geometry.h"

namespace framelock::platformer {

inline constexpr std::size_t max_actors = 64;  // walkers and platforms together
inline constexpr std::size_t max_coins = 1024;

// A player is back this many frames after a death.
inline constexpr std::uint8_t respawn_frames = 30;

enum class Facing : std::uint8_t { right, left };
enum class Anim : std::uint8_t { idle, walk, jump, fall, slide, dash, climb };
enum class Status : std::uint8_t { playing, dead, won };

enum class Move : std::uint8_t {
  free,
  dash,
  climb,
  kick,    // off a wall: it steers away by itself
  thrown,  // by a spring or a head: it rises as if A were held
};

// A new member also needs a line in fields.h.
struct Player {
  std::int32_t x = 0;  // the feet: the bottom centre of the body
  std::int32_t y = 0;
  std::int32_t vx = 0;  // not counting a platform's
  std::int32_t vy = 0;
  std::uint32_t won_frame = 0;
  std::uint16_t deaths = 0;  // each of these two stops at its maximum
  std::uint16_t coins = 0;
  bool on_ground = false;
  Facing facing = Facing::right;
  Anim anim = Anim::idle;
  std::uint8_t anim_clock = 0;  // frames since it began, which wrap round
  Status status = Status::playing;
  Move move = Move::free;
  std::uint8_t platform = 0;  // the one ridden; each of these two counts from 1
  std::uint8_t checkpoint = 0;
  std::uint8_t dashes_used = 0;
  std::uint8_t air_jumps_used = 0;
  // Each of these counts down the frames that are left.
  std::uint8_t move_timer = 0;
  std::uint8_t jump_counter = 0;
  std::uint8_t dash_cooldown = 0;
  std::uint8_t coyote_timer = 0;
  std::uint8_t buffer_timer = 0;
  std::uint8_t respawn_timer = 0;

  constexpr Spot feet() const { return {x, y}; }
  constexpr std::int32_t forward() const { return facing == Facing::right ? 1 : -1; }

  constexpr void face(std::int32_t way) {
    if (way != 0) facing = way > 0 ? Facing::right : Facing::left;
  }
};

// An actor is a walker or a platform.
struct Actor {
  enum Gait : std::int32_t { right, left, dead };

  std::int32_t x = 0;  // a walker's feet, or the middle of a platform's top
  std::int32_t y = 0;
  std::int32_t phase = 0;  // a walker's Gait, or how far a platform is along its round trip
};

// A World is all that changes in a game. Actors come last, so that unused ones need not be copied.
struct World {
  std::uint32_t frame = 0;  // frames played
  std::uint32_t player_count = 0;
  std::array<Player, FRAMELOCK_MAX_PLAYERS> players{};
  std::array<std::uint32_t, max_coins / 32> coins_taken{};  // a bit each
  std::array<Actor, max_actors> actors{};                   // the walkers, then the platforms

  constexpr bool is_taken(std::size_t coin) const {
    return (coins_taken[coin / 32] >> coin % 32 & 1) != 0;
  }
};

// The bytes must be the same on x86-64 and ARM7TDMI.
static_assert(sizeof(Player) == 40 && sizeof(World) == 1064);
static_assert(std::has_unique_object_representations_v<World>, "World has padding");

}  // namespace framelock::platformer
