#pragma once

// Takes a player along its velocity: first across, then up or down.

#include "sim/platformer/actors/platform.h"
#include "sim/platformer/body.h"

namespace framelock::platformer {

// Returns how far sideways a body with its head against a ceiling must slip to pass the corner, or
// 0 if that is out of reach. It never slips against its own motion.
[[gnu::noinline]] constexpr std::int32_t way_round_corner(Bounds body, std::int32_t vx,
                                                          std::int32_t reach,
                                                          const Terrain& terrain) {
  if (body.top <= -sky_rows * tile) return 0;
  const std::int32_t to_left = tile_before(body.right) * tile - body.right;
  const std::int32_t to_right = (tile_after(body.left) + 1) * tile - body.left;
  for (const std::int32_t slip : {to_left, to_right}) {
    if (magnitude(slip) > reach || sign(slip) == -sign(vx)) continue;
    const Bounds past{body.left + slip, body.top - 1, body.right + slip, body.bottom};
    if ((terrain.stuff_in(past) & (barrier | hazard | goal)) == 0) return slip;
  }
  return 0;
}

constexpr void go_up(Player& player, Body& body, std::int32_t distance, const Tuning& tuning,
                     const Terrain& terrain) {
  const std::int32_t goal_y = body.bottom - distance;
  while (!body.rise(body.bottom - goal_y, terrain)) {
    const std::int32_t reach = player.vy < 0 ? tuning.corner_correction * pixel : 0;
    const std::int32_t slip = way_round_corner(body, player.vx, reach, terrain);
    if (slip == 0) {
      player.vy = at_least_zero(player.vy);
      player.jump_counter = 0;
      return;
    }
    body.shift(slip, 0);
  }
}

// Returns the body at the end of its move. `platforms` may be null.
constexpr Body travel(Player& player, const Platforms* platforms, const Tuning& tuning,
                      const Terrain& terrain) {
  Body body{body_at(player.feet(), tuning)};
  const Spot carry = platforms != nullptr ? platforms->carry(player) : Spot{};
  const std::int32_t across = player.vx + carry.x;
  if (!body.slide(across, terrain) && sign(player.vx) == sign(across)) player.vx = 0;

  // A walking player keeps to ground that falls away no faster than the walk.
  std::int32_t drop = player.vy + carry.y;
  std::int32_t reach = drop + (player.on_ground && player.vy >= 0 ? magnitude(across) : 0);
  const Platforms::Deck deck = platforms != nullptr
                                   ? platforms->met_by(body, player.y, body.bottom + reach)
                                   : Platforms::Deck{};
  if (deck.number != 0) drop = reach = deck.top - body.bottom;

  bool is_on_floor = false;
  if (drop < 0) {
    go_up(player, body, -drop, tuning, terrain);
  } else {
    const unsigned floors = barrier | one_way | (player.move == Move::climb ? 0 : int{ladder});
    is_on_floor = body.sink(drop, reach, floors, terrain);
  }

  player.x = body.feet().x;
  player.y = body.bottom;
  player.platform = body.bottom == deck.top ? deck.number : 0;
  player.on_ground = is_on_floor || body.bottom == deck.top;
  if (player.on_ground) player.vy = player.jump_counter = 0;
  return body;
}

}  // namespace framelock::platformer
