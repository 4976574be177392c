#pragma once

// Every model shares these jump assists. Each does nothing while its keys are 0.

#include <array>
#include <cstddef>
#include <cstdint>

#include "sim/sweep.h"
#include "sim/tuning.h"
#include "sim/world.h"

namespace framelock::sim {

inline constexpr Key::Unit frames_unit{.name = "frames", .whole = true};

// These are the first keys of every model.
enum AssistKey : std::size_t {
  coyote_frames,
  jump_buffer_frames,
  corner_correction,
  first_model_key
};

template <class... Keys>
constexpr auto keys_after_assists(Keys... keys) {
  return std::array{
      Key{"coyote_frames", frames_unit, 0, 0, 60},
      Key{"jump_buffer_frames", frames_unit, 0, 0, 60},
      Key{"corner_correction", {.name = "px", .whole = true}, 0, 0, tile_size},
      keys...,
  };
}

// Returns whether a jump starts now. A press counts for `jump_buffer_frames` more frames, and
// ground that was left without a jump counts for `coyote_frames` more.
constexpr bool take_jump(Player& player, bool pressed, bool grounded, const Tuning& tuning) {
  if ((tuning[coyote_frames] | tuning[jump_buffer_frames]) == 0) return pressed && grounded;
  if ((pressed || player.buffer_timer > 0) && (grounded || player.coyote_timer > 0)) {
    player.buffer_timer = 0;
    player.coyote_timer = 0;
    return true;
  }
  const auto run = [](std::uint8_t& timer, bool restart, std::int32_t frames) {
    if (restart) {
      timer = static_cast<std::uint8_t>(frames);
    } else if (timer > 0) {
      --timer;
    }
  };
  run(player.buffer_timer, pressed, tuning[jump_buffer_frames]);
  run(player.coyote_timer, grounded, tuning[coyote_frames]);
  return false;
}

// Slides a body that is flush under a ceiling to the nearer edge of a tile, if that is within
// `reach` and lets it rise.
template <class Body>
constexpr bool slip_round_corner(Body& body, typename Body::Length reach, const Level& level) {
  const auto to_right = Body::tile_start(Body::tile_after(body.left()) + 1) - body.left();
  const auto to_left = Body::tile_start(Body::tile_before(body.right())) - body.right();
  const bool right_first = to_right <= -to_left;
  for (const auto shift : {right_first ? to_right : to_left, right_first ? to_left : to_right}) {
    Body shifted = body;
    if (shift.abs() > reach || sweep_sideways(shifted, shift, level)) continue;
    const Tile above = row_ahead(shifted, Body::tile_before(shifted.top()), level);
    // An assist never pushes a player into harm.
    if (any_of(above, Tile::solid) || any_of(shifted.touched, Tile::hazard)) continue;
    body = shifted;
    return true;
  }
  return false;
}

// Sweeps up by `distance`, which is negative, round at most one corner. Returns true on a hit.
template <class Body>
constexpr bool rise(Body& body, typename Body::Length distance, const Tuning& tuning,
                    const Level& level) {
  const auto target = body.y + distance;
  if (!sweep<Way::up>(body, distance, level)) return false;
  const auto reach = Body::Length::pixels(tuning[corner_correction]);
  if (reach.raw == 0 || !slip_round_corner(body, reach, level)) return true;
  return sweep<Way::up>(body, target - body.y, level);
}

}  // namespace framelock::sim
