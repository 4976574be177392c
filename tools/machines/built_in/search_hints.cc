#include "tools/machines/built_in/search_hints.h"

#include <algorithm>
#include <bit>

#include "sim/platformer/actors/platform.h"
#include "tools/base/hash.h"

namespace framelock::machines {
namespace {

using platformer::Bounds;
using platformer::tile;

// Packs small numbers into one word.
struct Bits {
  std::uint64_t word = 0;

  Bits& add(unsigned value, int width) {
    word = word << width | value;
    return *this;
  }
};

// This leaves out what no model reads back into its motion: the animation, and most buttons.
Bits timers_of(const sim::Player& player) {
  return Bits{}
      .add(static_cast<unsigned>(player.status), 2)
      .add(player.respawn_timer, 8)
      .add(std::min<unsigned>(player.deaths, 15), 4)
      .add(player.on_ground, 1)
      .add(player.buttons.held(sim::Button::a), 1)
      .add(player.jump_counter, 8);
}

// Returns where the actors near a player are, to a tile or two. So a search waits for a platform,
// and ignores time anywhere else.
std::uint64_t surroundings_of(const platformer::Player& player, const platformer::World& world,
                              const ActorRanges& ranges) {
  const Bounds feet{player.x, player.y, player.x + 1, player.y + 1};
  std::uint64_t word = 0;
  for (std::size_t i = 0; i < ranges.areas.size(); ++i) {
    if (!ranges.areas[i].overlaps(feet)) continue;
    const platformer::Actor& actor = world.actors[i];
    const std::int32_t place = i >= ranges.walkers ? actor.phase / tile
                               : actor.phase == platformer::Actor::dead
                                   ? -1
                                   : actor.x / (2 * tile) * 2 + actor.phase;
    word = mix_hash(word, static_cast<std::uint32_t>(place));
  }
  return word;
}

std::uint64_t fingerprint_of_players(const sim::World& world) {
  std::uint64_t print = 0;
  for (const sim::Player& player : std::span(world.players).first(world.player_count)) {
    print = print * 0x9E3779B97F4A7C15U + timers_of(player)
                                              .add(player.facing == sim::Facing::left, 1)
                                              .add(player.coyote_timer, 8)
                                              .add(player.buffer_timer, 8)
                                              .add(player.hold_frames, 16)
                                              .word;
  }
  return print;
}

}  // namespace

ActorRanges actor_ranges_of(const platformer::Course& course) {
  std::vector<Bounds> areas;
  for (const platformer::Patrol& patrol : course.patrols) {
    const std::int32_t rise = 2 * tile + (patrol.has_slopes ? patrol.right - patrol.left : 0);
    areas.push_back({patrol.left - 2 * tile, patrol.start.y - rise, patrol.right + 2 * tile,
                     patrol.start.y + rise});
  }
  for (const platformer::Route& route : course.routes) {
    const std::int32_t across = route.half_width + 4 * tile;
    Bounds area{INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN};
    const auto take_in = [&](platformer::Spot spot) {
      area = {std::min(area.left, spot.x - across), std::min(area.top, spot.y - 4 * tile),
              std::max(area.right, spot.x + across), std::max(area.bottom, spot.y + 4 * tile)};
    };
    std::int32_t along = 0;
    for (const auto* leg = &course.legs[route.first_leg]; along < route.length; ++leg) {
      take_in(leg->from);
      take_in(place_on(route, along += leg->length, course));
    }
    areas.push_back(area);
  }
  return {areas, course.patrols.size()};
}

std::uint64_t mode_of(const sim::World& world, std::size_t seat, const ActorRanges& /*ranges*/) {
  const sim::Player& player = world.players[seat];
  return timers_of(player).add(player.coyote_timer > 0, 1).word;
}

std::uint64_t mode_of(const sim::PlatformerWorld& state, std::size_t seat,
                      const ActorRanges& ranges) {
  const platformer::Player& player = state.world.players[seat];
  const bool can_take_off = player.on_ground || player.coyote_timer > 0;
  const std::array<std::uint8_t, 8> moves{
      static_cast<std::uint8_t>(player.status),
      static_cast<std::uint8_t>(player.move),
      static_cast<std::uint8_t>(state.held[seat].bits & (FRAMELOCK_A | FRAMELOCK_B)),
      static_cast<std::uint8_t>(int{player.on_ground} + int{can_take_off}),
      static_cast<std::uint8_t>(int{player.jump_counter > 0} + 2 * int{player.dash_cooldown > 0}),
      player.dashes_used,
      player.air_jumps_used,
      player.respawn_timer};
  return mix_hash(surroundings_of(player, state.world, ranges),
                  std::bit_cast<std::uint64_t>(moves));
}

std::uint64_t fingerprint_of(const sim::AnyWorld& state) {
  if (!state.is_platformer()) return fingerprint_of_players(state.simple());
  sim::AnyWorld timeless;
  timeless.assign(state);
  timeless.rich().world.frame = 0;
  for (platformer::Player& player : timeless.rich().world.players) player.anim_clock = 0;
  for (sim::Pad& pad : timeless.rich().held) pad.bits &= FRAMELOCK_A | FRAMELOCK_B;
  return hash_of(timeless.bytes());
}

}  // namespace framelock::machines
