#pragma once

#include "sim/platformer/world.h"

namespace framelock::platformer {

constexpr Anim anim_for(const Player& player, bool is_sliding) {
  if (player.move == Move::dash) return Anim::dash;
  if (player.move == Move::climb) return Anim::climb;
  if (player.on_ground) return player.vx == 0 ? Anim::idle : Anim::walk;
  if (player.vy < 0) return Anim::jump;
  return is_sliding ? Anim::slide : Anim::fall;
}

// The clock runs only while the body moves.
constexpr void animate(Player& player, bool is_sliding) {
  const Anim anim = anim_for(player, is_sliding);
  if (anim != player.anim) {
    player.anim = anim;
    player.anim_clock = 0;
  } else if ((player.vx | player.vy) != 0) {
    ++player.anim_clock;
  }
}

}  // namespace framelock::platformer
