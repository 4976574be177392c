#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace framelock::platformer {

// Lengths count 1/3600 pixel, so every whole px/s and px/s² is exact at 60 frames a second.
inline constexpr std::int32_t pixel = 3600;
inline constexpr std::int32_t whole_share = 100;

// No body moves faster, so none can cross a tile within a frame and not overlap it.
inline constexpr std::int32_t top_speed = 10 * pixel;

// These are raw values. `settings` has their units.
struct Tuning {
  std::int32_t body_width, body_height;
  std::int32_t run_speed, acceleration, overspeed_drag, air_control;
  std::int32_t gravity, fall_gravity, max_fall_speed, apex_speed, apex_gravity;
  std::int32_t jump_speed, jump_hold_frames, jump_boost, air_jumps;
  std::int32_t coyote_frames, jump_buffer_frames, corner_correction;
  std::int32_t wall_slide_speed, wall_jump_speed, wall_jump_frames;
  std::int32_t dashes, dash_speed, dash_frames, dash_end_speed, dash_cooldown_frames;
  std::int32_t climb_speed, spring_speed, stomp_speed, walker_speed, platform_speed;
};

struct Unit {
  std::string_view name;
  std::int32_t raw_per_one = 1;
  bool is_whole = false;
};

// Describes one member of Tuning. The numbers are raw.
struct Setting {
  std::string_view name;
  Unit unit;
  std::int32_t initial = 0;
  std::int32_t min = 0;
  std::int32_t max = 0;
};

namespace setting {

constexpr Setting speed(std::string_view name, int initial, int max = 600) {
  constexpr std::int32_t one = pixel / 60;
  return {name, {"px/s", one}, initial * one, 0, max * one};
}
constexpr Setting acceleration(std::string_view name, int initial) {
  return {name, {"px/s²", 1}, initial, 0, 36'000};
}
constexpr Setting share(std::string_view name, int hundredths) {
  return {name, {"times", whole_share}, hundredths, 0, 8 * whole_share};
}
constexpr Setting frames(std::string_view name, int initial, int min = 0) {
  return {name, {"frames", 1, true}, initial, min, 60};
}
constexpr Setting pixels(std::string_view name, int initial, int min, int max) {
  return {name, {"px", 1, true}, initial, min, max};
}
constexpr Setting count(std::string_view name, int initial) {
  return {name, {"between landings", 1, true}, initial, 0, 15};
}

}  // namespace setting

// The order is that of Tuning's members. Packs store positions in it, so it only grows at the end.
inline constexpr std::array settings{
    setting::pixels("body_width", 8, 6, 32),
    setting::pixels("body_height", 11, 6, 64),
    setting::speed("run_speed", 90),
    setting::acceleration("acceleration", 1000),
    setting::acceleration("overspeed_drag", 400),
    setting::share("air_control", 65),
    setting::acceleration("gravity", 900),
    setting::share("fall_gravity", 100),
    setting::speed("max_fall_speed", 160),
    setting::speed("apex_speed", 40),
    setting::share("apex_gravity", 50),
    setting::speed("jump_speed", 105),
    setting::frames("jump_hold_frames", 12),
    setting::speed("jump_boost", 40),
    setting::count("air_jumps", 0),
    setting::frames("coyote_frames", 6),
    setting::frames("jump_buffer_frames", 5),
    setting::pixels("corner_correction", 4, 0, 4),
    setting::speed("wall_slide_speed", 20),
    setting::speed("wall_jump_speed", 130),
    setting::frames("wall_jump_frames", 10),
    setting::count("dashes", 1),
    setting::speed("dash_speed", 240),
    setting::frames("dash_frames", 9, 1),
    setting::speed("dash_end_speed", 160),
    setting::frames("dash_cooldown_frames", 12),
    setting::speed("climb_speed", 45),
    setting::speed("spring_speed", 185),
    setting::speed("stomp_speed", 140),
    setting::speed("walker_speed", 24, 120),
    setting::speed("platform_speed", 30, 240),
};

using RawTuning = std::array<std::int32_t, settings.size()>;
static_assert(sizeof(RawTuning) == sizeof(Tuning));

constexpr RawTuning default_values() {
  RawTuning values{};
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = settings[i].initial;
  return values;
}

}  // namespace framelock::platformer
