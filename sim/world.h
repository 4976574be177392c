#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <type_traits>

#include "sim/pad.h"

namespace framelock::sim {

// Rises when World's bytes change. Store it beside any stored hash of a World.
inline constexpr std::uint16_t state_version = 1;

enum class Facing : std::uint8_t { right, left };
enum class Anim : std::uint8_t { idle, walk, jump, fall };
enum class Status : std::uint8_t { playing, dead, won };

// A new member also needs a line in fields.h.
struct Player {
  // x and y are the feet (bottom centre), in 1/scale pixel of the tuning's model. y grows downward.
  std::int32_t x = 0;
  std::int32_t y = 0;
  // Velocity is in 1/scale pixel a frame.
  std::int32_t vx = 0;
  std::int32_t vy = 0;
  std::uint32_t won_frame = 0;    // 0 until the goal is touched
  Pad buttons;                    // those of the last frame played
  std::uint16_t deaths = 0;       // stops at its maximum
  std::uint16_t hold_frames = 0;  // for the runner's auto-repeat of A
  bool on_ground = false;
  Facing facing = Facing::right;
  Anim anim = Anim::idle;
  std::uint8_t anim_frame = 0;  // which picture of the animation to draw
  std::uint8_t anim_clock = 0;  // in the model's own unit
  Status status = Status::playing;
  // Each of these counts down the frames that are left.
  std::uint8_t jump_counter = 0;
  std::uint8_t coyote_timer = 0;
  std::uint8_t buffer_timer = 0;
  std::uint8_t respawn_timer = 0;

  constexpr bool operator==(const Player&) const = default;
};

// A World is all that changes in a game, so a copy is a save state.
struct World {
  std::uint32_t frame = 0;  // frames played
  std::uint32_t player_count = 0;
  std::array<Player, max_players> players{};  // those past player_count stay zero

  constexpr bool operator==(const World&) const = default;
};

// The bytes must be the same on x86-64 and ARM7TDMI.
static_assert(sizeof(Player) == 36 && sizeof(World) == 152);
static_assert(std::is_trivially_copyable_v<World>);
static_assert(std::has_unique_object_representations_v<World>, "World has padding");
static_assert(std::endian::native == std::endian::little);

}  // namespace framelock::sim
