#pragma once

#include <cstdint>
#include <string_view>

#include "sim/assists.h"
#include "sim/input.h"
#include "sim/sweep.h"

namespace framelock::sim {

// This model has one button and whole pixels, as in a PICO-8 tutorial. It runs by itself and jumps
// on a counter. It moves a pixel at a time, since a pen holds a point and the sweep needs a box.
class Runner {
 public:
  using Body = Box<1, 8, 8>;
  using Length = Body::Length;

  static constexpr std::string_view name = "runner";

  static constexpr Key::Unit speed_unit{.name = "px/frame", .whole = true};

  static constexpr auto keys = keys_after_assists(
      Key{"run_speed", speed_unit, 1, 0, tile_size}, Key{"rise_speed", speed_unit, 1, 0, tile_size},
      Key{"fall_speed", speed_unit, 1, 1, tile_size}, Key{"jump_frames", frames_unit, 20, 1, 255},
      Key{"hang_frames", frames_unit, 10, 0, 255}, Key{"repeat_delay", frames_unit, 30, 1, 255},
      Key{"repeat_interval", frames_unit, 8, 1, 255});

  static constexpr void spawn(Player& player, const Body& body, const Level& level) {
    player.on_ground = is_supported(body, level);
  }

  static constexpr void step(Player& player, Body& body, Input input, const Tuning& tuning,
                             const Level& level) {
    const Body before = body;
    for (std::int32_t px = 0; px < tuning[run_speed]; ++px) run_a_pixel(player, body, level);
    player.on_ground = player.on_ground && is_supported(body, level);
    const bool pressed = repeats_press(player, input.now, tuning);
    if (take_jump(player, pressed, player.on_ground, tuning)) jump(player, body, tuning);
    if (player.jump_counter > 0 && --player.jump_counter > tuning[hang_frames]) {
      rise(body, Length{-tuning[rise_speed]}, tuning, level);
    }
    if (player.jump_counter == 0) fall(player, body, tuning, level);
    body.vx = body.x - before.x;
    body.vy = body.y - before.y;
    animate(player);
  }

  static constexpr void jump(Player& player, Body&, const Tuning& tuning) {
    player.jump_counter = static_cast<std::uint8_t>(tuning[jump_frames]);
    player.on_ground = false;
  }

 private:
  enum : std::size_t {
    run_speed = first_model_key,
    rise_speed,
    fall_speed,
    jump_frames,
    hang_frames,
    repeat_delay,
    repeat_interval,
  };

  static constexpr bool in_pen(Length x, Length y, const Level& level) {
    return level.at(Body::tile_after(x), Body::tile_before(y)) == Tile::pen;
  }

  static constexpr bool would_leave_pen(const Body& body, Length dx, Length dy,
                                        const Level& level) {
    return in_pen(body.x, body.y, level) && !in_pen(body.x + dx, body.y + dy, level);
  }

  static constexpr bool is_supported(const Body& body, const Level& level) {
    return has_footing(body, level) || would_leave_pen(body, {0}, {1}, level);
  }

  static constexpr void run_a_pixel(Player& player, Body& body, const Level& level) {
    // The second try is the step after turning round.
    for (int tries = 0; tries < 2; ++tries) {
      const Length dx{player.facing == Facing::right ? 1 : -1};
      if (!would_leave_pen(body, dx, {0}, level) && !sweep_sideways(body, dx, level)) return;
      player.facing = player.facing == Facing::right ? Facing::left : Facing::right;
    }
  }

  // Acts as PICO-8's btnp: true on A's first held frame, after the delay, then at each interval.
  static constexpr bool repeats_press(Player& player, Pad pad, const Tuning& tuning) {
    const std::int32_t first_repeat = tuning[repeat_delay] + 1;
    std::int32_t held = pad.held(Button::a) ? player.hold_frames + 1 : 0;
    if (held == first_repeat + tuning[repeat_interval]) held = first_repeat;
    player.hold_frames = static_cast<std::uint16_t>(held);
    return held == 1 || held == first_repeat;
  }

  static constexpr void fall(Player& player, Body& body, const Tuning& tuning, const Level& level) {
    for (std::int32_t px = 0; px < tuning[fall_speed] && !player.on_ground; ++px) {
      player.on_ground =
          would_leave_pen(body, {0}, {1}, level) || sweep<Way::down>(body, {1}, level);
    }
  }

  static constexpr void animate(Player& player) {
    constexpr int ticks_per_picture = 4;
    constexpr int pictures = 4;
    const int clock =
        player.on_ground ? (player.anim_clock + 1) % (pictures * ticks_per_picture) : 0;
    player.anim = player.on_ground ? Anim::walk : player.jump_counter > 0 ? Anim::jump : Anim::fall;
    player.anim_clock = static_cast<std::uint8_t>(clock);
    player.anim_frame = static_cast<std::uint8_t>(clock / ticks_per_picture);
  }
};

}  // namespace framelock::sim
