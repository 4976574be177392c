#pragma once

// A course holds a level's objects in the form that a tick needs. Whatever takes a division, a
// search or a sort is done here, once.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "sim/platformer/list.h"
#include "sim/platformer/terrain.h"
#include "sim/platformer/world.h"

namespace framelock::platformer {

inline constexpr std::size_t max_checkpoints = 64;
inline constexpr std::size_t max_legs = 256;              // of all the platforms' paths
inline constexpr std::int32_t max_path_pixels = 200'000;  // of each

inline constexpr std::int32_t walker_side = tile;

// A patrol is the stretch of floor that a walker keeps to.
struct Patrol {
  Spot start{};
  std::int32_t left = 0;  // as far as its feet go
  std::int32_t right = 0;
  bool has_slopes = false;
};

// A leg is one straight part of a platform's path.
struct Leg {
  static constexpr int heading_bits = 30;

  Spot from{};
  Spot heading{};  // a unit vector
  std::int32_t length = 0;
};

struct Route {
  std::int32_t half_width = 0;  // of its platform
  std::uint32_t first_leg = 0;
  std::int32_t length = 0;  // of its legs
  std::int32_t period = 0;  // twice that, unless it is a loop
};

struct Checkpoint {
  Bounds box{};
  Spot feet{};  // where a player respawns
};

enum class Flaw : std::uint8_t {
  none,
  too_many_actors,
  too_many_coins,
  too_many_checkpoints,
  too_many_legs,
  path_too_long,
  no_room_at_checkpoint,
};

// A Course holds no pointer, so it may lie in a core's state.
struct Course {
  Tuning tuning{};
  bool has_objects = false;  // other than starts
  std::int32_t widest_coin = 0;
  List<Spot, FRAMELOCK_MAX_PLAYERS> starts{};
  List<Patrol, max_actors> patrols{};
  List<Route, max_actors> routes{};
  List<Leg, max_legs> legs{};
  List<Checkpoint, max_checkpoints> checkpoints{};
  List<Bounds, max_coins> coins{};  // from left to right

  // Call `begin`, then `add` for each object, then `finish`. An object of an unknown kind is passed
  // over, and so is one that has a flaw.
  void begin(const Tuning& in_force);
  Flaw add(const FramelockObject& object, const Terrain& terrain);
  void finish();

  constexpr std::size_t actor_count() const { return patrols.size() + routes.size(); }

  // Calls `action` with the number of each coin that `box` overlaps.
  constexpr void for_each_coin_in(const Bounds& box, auto action) const {
    const std::int32_t out_of_reach = box.left - widest_coin;
    const Bounds* coin = std::partition_point(
        coins.begin(), coins.end(), [&](const Bounds& each) { return each.left <= out_of_reach; });
    for (; coin != coins.end() && coin->left < box.right; ++coin) {
      if (box.overlaps(*coin)) action(static_cast<std::size_t>(coin - coins.begin()));
    }
  }
};

// Returns whether a body overlaps a solid tile, the solid part of a slope or a side wall.
bool is_embedded(const Bounds& body, const Terrain& terrain);

// Returns whether a player may appear here: in the level, not embedded, and on no hazard or goal.
bool has_room_at(Spot feet, const Tuning& tuning, const Terrain& terrain);

// Returns the nearest place close by that has room. A marker is one tile, and a body may be larger.
std::optional<Spot> nearest_room(Spot feet, const Tuning& tuning, const Terrain& terrain);

}  // namespace framelock::platformer
