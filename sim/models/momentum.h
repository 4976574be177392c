#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

#include "sim/input.h"
#include "sim/move.h"

namespace framelock::sim {

// This model accelerates steadily to a top speed, and cuts a jump short on release, as in JumPHP.
class Momentum {
 public:
  // At 60 frames a second, this scale makes every whole px/s and px/s^2 exact.
  using Body = Box<3600, 10, 14>;
  using Length = Body::Length;

  static constexpr std::string_view name = "momentum";

  static constexpr std::int32_t px_per_s = Length::scale / 60;
  static constexpr Key::Unit speed_unit{"px/s", px_per_s};
  static constexpr Key::Unit acceleration_unit{"px/s^2", 1};
  static constexpr std::int32_t top_speed = 10'000 * px_per_s;

  static constexpr auto keys =
      keys_after_assists(Key{"run_speed", speed_unit, 110 * px_per_s, 0, top_speed},
                         Key{"acceleration", acceleration_unit, 900, 0, 100'000},
                         Key{"jump_speed", speed_unit, 290 * px_per_s, 0, top_speed},
                         Key{"jump_cut_speed", speed_unit, 100 * px_per_s, 0, top_speed},
                         Key{"gravity", acceleration_unit, 800, 0, 100'000},
                         Key{"max_fall_speed", speed_unit, 400 * px_per_s, px_per_s, top_speed});

  // The original starts in the air, even on a floor.
  static constexpr void spawn(Player&, const Body&, const Level&) {}

  static constexpr void step(Player& player, Body& body, Input input, const Tuning& tuning,
                             const Level& level) {
    run(player, body, input.now.direction(), tuning);
    if (take_jump(player, input.pressed(Button::a), player.on_ground, tuning))
      jump(player, body, tuning);
    if (!input.now.held(Button::a)) body.vy = std::max(body.vy, -Length{tuning[jump_cut_speed]});
    body.vy = std::min(body.vy + Length{tuning[gravity]}, Length{tuning[max_fall_speed]});
    animate(player, body);
    player.on_ground = move(body, tuning, level);
  }

  static constexpr void jump(Player&, Body& body, const Tuning& tuning) {
    body.vy = -Length{tuning[jump_speed]};
  }

 private:
  enum : std::size_t {
    run_speed = first_model_key,
    acceleration,
    jump_speed,
    jump_cut_speed,
    gravity,
    max_fall_speed,
  };

  static constexpr void run(Player& player, Body& body, int direction, const Tuning& tuning) {
    const Length wanted = Length{tuning[run_speed]} * direction;
    const Length most{tuning[acceleration]};
    body.vx += std::clamp(wanted - body.vx, -most, most);
    if (direction != 0) player.facing = direction > 0 ? Facing::right : Facing::left;
  }

  static constexpr void animate(Player& player, const Body& body) {
    constexpr Length walking_pace{10 * px_per_s};
    // The clock counts 1/300 s, which divides both a tick and the 0.12 s of a picture.
    constexpr int tick = 5;
    constexpr int picture = 36;

    const bool walking = player.on_ground && body.vx.abs() > walking_pace;
    int clock = walking ? player.anim_clock + tick : 0;
    if (clock >= 2 * picture) clock -= 2 * picture;
    player.anim = walking ? Anim::walk : player.on_ground ? Anim::idle : Anim::jump;
    player.anim_clock = static_cast<std::uint8_t>(clock);
    player.anim_frame = clock >= picture ? 1 : 0;
  }
};

}  // namespace framelock::sim
