#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include "sim/input.h"
#include "sim/move.h"

namespace framelock::sim {

// This model sets a constant push against proportional drag, as in the agb book's platformer.
class Friction {
 public:
  using Body = Box<256, 8, 16>;
  using Length = Body::Length;

  static constexpr std::string_view name = "friction";

  static constexpr std::int32_t one = Length::scale;
  static constexpr Key::Unit speed_unit{"px/frame", one};
  static constexpr Key::Unit acceleration_unit{"px/frame^2", one};
  static constexpr Key::Unit factor_unit{"times", one};

  // At these limits a push across the widest level reaches about 2,100 px a frame, whose product
  // with `friction` fits in 28 bits.
  static constexpr auto keys =
      keys_after_assists(Key{"gravity", acceleration_unit, 12, 0, 4 * one},
                         Key{"gravity_held", acceleration_unit, Key::unset, 0, 4 * one, "gravity"},
                         Key{"jump_speed", speed_unit, 2 * one, 0, 64 * one},
                         Key{"acceleration", acceleration_unit, one / 16, 0, 4 * one},
                         Key{"friction", factor_unit, one * 15 / 16, 0, one},
                         Key{"ground_multiplier", factor_unit, 2 * one, 0, 4 * one},
                         Key{"turn_multiplier", factor_unit, 2 * one, 0, 4 * one},
                         Key{"max_fall_speed", speed_unit, 0, 0, 64 * one});  // 0 is no limit

  static constexpr void spawn(Player& player, const Body& body, const Level& level) {
    player.on_ground = has_footing(body, level);
  }

  static constexpr void step(Player& player, Body& body, Input input, const Tuning& tuning,
                             const Level& level) {
    accelerate(body, input.now.direction(), player.on_ground, tuning);
    if (take_jump(player, input.pressed(Button::a), player.on_ground, tuning))
      jump(player, body, tuning);
    apply_gravity(body, input.now, tuning);
    body.vx = body.vx * Length{tuning[friction]};
    const bool landed = move(body, tuning, level);
    // A one-way tile is no footing for a body that is still rising through it.
    player.on_ground = landed || (body.vy.raw >= 0 && has_footing(body, level));
    face(player, body);
    animate(player, body);
  }

  static constexpr void jump(Player&, Body& body, const Tuning& tuning) {
    body.vy = -Length{tuning[jump_speed]};
  }

 private:
  enum : std::size_t {
    gravity = first_model_key,
    gravity_held,
    jump_speed,
    acceleration,
    friction,
    ground_multiplier,
    turn_multiplier,
    max_fall_speed,
  };

  // These are the original's 0.1 and -0.1 px a frame, each floored, and its 0.05.
  static constexpr Length brisk_forward{25};
  static constexpr Length brisk_backward{-26};
  static constexpr Length walking_pace{12};

  static constexpr void accelerate(Body& body, int direction, bool grounded, const Tuning& tuning) {
    if (direction == 0) return;
    Length push = Length{tuning[acceleration]} * direction;
    if (body.vx.raw * direction <= 0) push = push * Length{tuning[turn_multiplier]};
    if (grounded) push = push * Length{tuning[ground_multiplier]};
    body.vx += push;
  }

  static constexpr void apply_gravity(Body& body, Pad pad, const Tuning& tuning) {
    const bool held = body.vy.raw < 0 && pad.held(Button::a) && tuning[gravity_held] != Key::unset;
    body.vy += Length{tuning[held ? gravity_held : gravity]};
    const Length limit{tuning[max_fall_speed]};
    if (limit.raw != 0) [[unlikely]]
      body.vy = std::min(body.vy, limit);
  }

  static constexpr void face(Player& player, const Body& body) {
    if (body.vx > brisk_forward) {
      player.facing = Facing::right;
    } else if (body.vx < brisk_backward) {
      player.facing = Facing::left;
    }
  }

  static constexpr void animate(Player& player, const Body& body) {
    constexpr std::array<std::uint8_t, 1> still{0};
    if (body.vy < brisk_backward) {
      play(player, Anim::jump, still);
    } else if (body.vy > brisk_forward) {
      play(player, Anim::fall, fall_frames);
    } else if (body.vx.abs() > walking_pace) {
      play(player, Anim::walk, walk_frames);
    } else {
      play(player, Anim::idle, still);
    }
  }

  static constexpr std::array<std::uint8_t, 6> walk_frames{0, 1, 2, 3, 2, 1};
  static constexpr std::array<std::uint8_t, 4> fall_frames{0, 1, 2, 3};

  // The clock is kept across animations.
  template <std::size_t Steps>
  static constexpr void play(Player& player, Anim anim,
                             const std::array<std::uint8_t, Steps>& frames) {
    constexpr unsigned ticks_per_step = 4;
    if (++player.anim_clock >= Steps * ticks_per_step) player.anim_clock = 0;
    player.anim = anim;
    player.anim_frame = frames[player.anim_clock / ticks_per_step];
  }
};

}  // namespace framelock::sim
