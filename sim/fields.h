#pragma once

// The state's fields are listed once, here. Trace columns, comparison, `expect` and desync reports
// all follow from these lists.

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string_view>

#include "sim/world.h"

namespace framelock::sim {

struct Field {
  enum class Kind : std::uint8_t {
    count,
    length,   // 1/scale pixel (or that a frame), shown in pixels
    buttons,  // the bits of a Pad
    choice,   // an index into `choices`
  };

  std::string_view name;
  std::size_t offset = 0;
  std::size_t size = 0;
  Kind kind = Kind::count;
  std::span<const std::string_view> choices = {};

  // `owner` is the Player or the World that this is a field of.
  template <class Owner>
  std::int32_t read(const Owner& owner) const {
    const auto* bytes = reinterpret_cast<const unsigned char*>(&owner) + offset;
    if (size == 1) return bytes[0];
    if (size == 2) return bytes[0] | bytes[1] << 8;
    std::int32_t value = 0;
    std::memcpy(&value, bytes, sizeof value);
    return value;
  }
};

inline constexpr std::array<std::string_view, 2> facing_names{"right", "left"};
inline constexpr std::array<std::string_view, 4> anim_names{"idle", "walk", "jump", "fall"};
inline constexpr std::array<std::string_view, 3> status_names{"playing", "dead", "won"};

#define FRAMELOCK_STATE_FIELD(Owner, member, ...) \
  Field { #member, offsetof(Owner, member), sizeof(Owner::member), __VA_ARGS__ }

inline constexpr std::array world_fields{
    FRAMELOCK_STATE_FIELD(World, frame, Field::Kind::count),
    FRAMELOCK_STATE_FIELD(World, player_count, Field::Kind::count),
};

// These are in the order of a trace's columns.
inline constexpr std::array player_fields{
    FRAMELOCK_STATE_FIELD(Player, buttons, Field::Kind::buttons),
    FRAMELOCK_STATE_FIELD(Player, x, Field::Kind::length),
    FRAMELOCK_STATE_FIELD(Player, y, Field::Kind::length),
    FRAMELOCK_STATE_FIELD(Player, vx, Field::Kind::length),
    FRAMELOCK_STATE_FIELD(Player, vy, Field::Kind::length),
    FRAMELOCK_STATE_FIELD(Player, on_ground, Field::Kind::count),
    FRAMELOCK_STATE_FIELD(Player, facing, Field::Kind::choice, facing_names),
    FRAMELOCK_STATE_FIELD(Player, anim, Field::Kind::choice, anim_names),
    FRAMELOCK_STATE_FIELD(Player, anim_frame, Field::Kind::count),
    FRAMELOCK_STATE_FIELD(Player, status, Field::Kind::choice, status_names),
    FRAMELOCK_STATE_FIELD(Player, jump_counter, Field::Kind::count),
    FRAMELOCK_STATE_FIELD(Player, anim_clock, Field::Kind::count),
    FRAMELOCK_STATE_FIELD(Player, hold_frames, Field::Kind::count),
    FRAMELOCK_STATE_FIELD(Player, coyote_timer, Field::Kind::count),
    FRAMELOCK_STATE_FIELD(Player, buffer_timer, Field::Kind::count),
    FRAMELOCK_STATE_FIELD(Player, respawn_timer, Field::Kind::count),
    FRAMELOCK_STATE_FIELD(Player, deaths, Field::Kind::count),
    FRAMELOCK_STATE_FIELD(Player, won_frame, Field::Kind::count),
};

#undef FRAMELOCK_STATE_FIELD

struct FieldDifference {
  const Field* field = nullptr;
  int player = 0;  // from 1, or 0 for a field of the world
  std::int32_t first = 0;
  std::int32_t second = 0;
};

// Returns nothing only if the two worlds have the same bytes.
std::optional<FieldDifference> first_difference(const World& first, const World& second);

}  // namespace framelock::sim
