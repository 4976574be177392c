#include "sim/platformer/course.h"

#include <algorithm>
#include <span>
#include <string_view>
#include <tuple>

namespace framelock::platformer {
namespace {

constexpr std::int32_t usual_platform_width = 3 * tile;

// Converts pixels to a length, clamped to the largest level and its sky.
std::int32_t to_length(std::int64_t pixels) {
  constexpr std::int64_t far = sky_rows * FRAMELOCK_TILE_SIZE;
  return static_cast<std::int32_t>(std::clamp(pixels, -far, far)) * pixel;
}

// An object that is a point stands for one tile, with the point at its bottom centre.
Bounds box_of(const FramelockObject& object) {
  Bounds box{to_length(object.x), to_length(object.y),
             to_length(std::int64_t{object.x} + at_least_zero(object.width)),
             to_length(std::int64_t{object.y} + at_least_zero(object.height))};
  if (box.left == box.right) box = {box.left - tile / 2, box.top, box.right + tile / 2, box.bottom};
  if (box.top == box.bottom) box.top -= tile;
  return box;
}

// Returns a box with almost no width, for asking about the floor at one place.
Bounds needle_at(Spot feet) { return {feet.x - 1, feet.y, feet.x + 1, feet.y}; }

// Returns the height of the floor at `x` in one column, if it is within `slack` of `y`.
std::int32_t floor_near(std::int32_t column, std::int32_t x, std::int32_t y, std::int32_t slack,
                        const Terrain& terrain) {
  const std::int32_t left = std::clamp(x, column * tile, (column + 1) * tile - 1);
  const std::int32_t floor = terrain.floor_below({left, 0, left + 1, y - slack}, 2 * slack);
  // A slope's ends are at whole pixels, and this looked one unit in from them.
  return floor == no_floor ? floor : (floor + pixel / 2) / pixel * pixel;
}

// Follows the floor from `feet` for as long as it has no step, wall or hazard.
std::int32_t end_of_floor(Spot feet, std::int32_t way, const Terrain& terrain, bool& has_slopes) {
  for (std::int32_t column = tile_after(feet.x);; column += way) {
    const std::int32_t edge = (column + int{way > 0}) * tile;
    const std::int32_t y = floor_near(column, edge, feet.y, magnitude(edge - feet.x) + 2, terrain);
    if (y == no_floor) return feet.x;
    has_slopes = has_slopes || y != feet.y;
    feet = {edge, y};
    const std::int32_t next = column + way;
    const bool is_barred = (terrain.stuff_at(next, tile_after(y - walker_side)) & solid) != 0 ||
                           (terrain.stuff_at(next, tile_before(y)) & hazard) != 0;
    const bool is_under_slope = terrain.stuff_at(next, tile_before(y)) == slope &&
                                terrain.slope_top(next, tile_before(y), edge, edge) < y;
    if (is_barred || is_under_slope || floor_near(next, edge, y, 2, terrain) != y) return edge;
  }
}

// A walker begins on the floor below it. With none, it stays where it was put.
Patrol patrol_from(const Bounds& box, const Terrain& terrain) {
  Spot feet = box.feet();
  const std::int32_t sunk = std::min(box.bottom - box.top, tile) - 1;
  const std::int32_t floor =
      terrain.floor_below(needle_at({feet.x, feet.y - sunk}), 2 * sky_rows * tile);
  if (floor == no_floor || !terrain.has_column(tile_after(feet.x))) return {feet, feet.x, feet.x};
  Patrol patrol{{feet.x, floor}};
  // On the edge of two columns, it may be the left one that holds it.
  feet = {feet.x, floor};
  if (floor_near(tile_after(feet.x), feet.x, floor, 2, terrain) == no_floor) --feet.x;
  patrol.left = end_of_floor(feet, -1, terrain, patrol.has_slopes) + walker_side / 2;
  patrol.right = end_of_floor(feet, 1, terrain, patrol.has_slopes) - walker_side / 2;
  patrol.right = std::max(patrol.right, patrol.left);
  patrol.start.x = std::clamp(patrol.start.x, patrol.left, patrol.right);
  const std::int32_t slack = magnitude(patrol.start.x - feet.x) + 2;
  const std::int32_t y = terrain.floor_below(needle_at({patrol.start.x, floor - slack}), 2 * slack);
  if (y != no_floor) patrol.start.y = y;
  return patrol;
}

std::int32_t distance_between(Spot from, Spot to) {
  const auto squared = [](std::int64_t length) { return length * length; };
  const std::int64_t square = squared(to.x - from.x) + squared(to.y - from.y);
  std::int32_t root = 0;
  for (std::int32_t bit = 1 << 29; bit > 0; bit >>= 1) {
    if (squared(root + bit) <= square) root += bit;
  }
  return root;
}

Leg leg_between(Spot from, Spot to) {
  const std::int32_t length = distance_between(from, to);
  const auto part = [&](std::int64_t along) {
    return static_cast<std::int32_t>(along * (1 << Leg::heading_bits) /
                                     std::max<std::int32_t>(length, 1));
  };
  return {from, {part(to.x - from.x), part(to.y - from.y)}, length};
}

Flaw add_platform(Course& course, const FramelockObject& object) {
  const std::span path(object.path, object.path_length);
  const std::size_t leg_count = std::max<std::size_t>(path.size(), 2) - 1;
  if (leg_count > max_legs - course.legs.size()) return Flaw::too_many_legs;

  const bool has_box = object.width > 0;
  const Bounds box = box_of(object);
  const Spot origin{box.feet().x, to_length(object.y)};
  const auto corner = [&](std::size_t index) {
    if (index >= path.size()) return origin;
    const auto moved = [](std::int32_t from, std::int64_t by) {
      return std::clamp(from + to_length(by), -sky_rows * tile, sky_rows * tile);
    };
    return Spot{moved(origin.x, std::int64_t{path[index].x} - path[0].x),
                moved(origin.y, std::int64_t{path[index].y} - path[0].y)};
  };
  Route route{(has_box ? box.right - box.left : usual_platform_width) / 2,
              static_cast<std::uint32_t>(course.legs.size())};
  for (std::size_t leg = 0; leg < leg_count; ++leg) {
    route.length += distance_between(corner(leg), corner(leg + 1));
    if (route.length > max_path_pixels * pixel) return Flaw::path_too_long;
  }
  for (std::size_t leg = 0; leg < leg_count; ++leg) {
    course.legs.add(leg_between(corner(leg), corner(leg + 1)));
  }
  route.period = corner(leg_count) == corner(0) ? route.length : 2 * route.length;
  course.routes.add(route);
  return Flaw::none;
}

}  // namespace

void Course::begin(const Tuning& in_force) {
  tuning = in_force;
  widest_coin = 0;
  [](auto&... lists) { (lists.clear(), ...); }(starts, patrols, routes, legs, checkpoints, coins);
}

Flaw Course::add(const FramelockObject& object, const Terrain& terrain) {
  const std::string_view kind = object.kind;
  const Bounds box = box_of(object);
  if (kind == FRAMELOCK_KIND_START) {
    const Spot feet{to_length(object.x), to_length(object.y)};
    if (!starts.is_full()) starts.add(nearest_room(feet, tuning, terrain).value_or(feet));
  } else if (kind == FRAMELOCK_KIND_COIN) {
    if (coins.is_full()) return Flaw::too_many_coins;
    coins.add(box);
    widest_coin = std::max(widest_coin, box.right - box.left);
  } else if (kind == FRAMELOCK_KIND_CHECKPOINT) {
    if (checkpoints.is_full()) return Flaw::too_many_checkpoints;
    const std::optional<Spot> feet = nearest_room(box.feet(), tuning, terrain);
    if (!feet) return Flaw::no_room_at_checkpoint;
    checkpoints.add({box, *feet});
  } else if (kind == FRAMELOCK_KIND_ENEMY || kind == FRAMELOCK_KIND_PLATFORM) {
    if (actor_count() == max_actors) return Flaw::too_many_actors;
    if (kind == FRAMELOCK_KIND_PLATFORM) return add_platform(*this, object);
    patrols.add(patrol_from(box, terrain));
  }
  return Flaw::none;
}

void Course::finish() {
  // The order is total, so that every library's sort numbers the coins alike.
  std::sort(coins.begin(), coins.end(), [](const Bounds& a, const Bounds& b) {
    return std::tie(a.left, a.top, a.right, a.bottom) < std::tie(b.left, b.top, b.right, b.bottom);
  });
  has_objects = actor_count() + checkpoints.size() + coins.size() > 0;
  while (!starts.is_full()) starts.add(starts.size() > 0 ? starts[0] : Spot{});
}

bool is_embedded(const Bounds& body, const Terrain& terrain) {
  for (std::int32_t row = tile_after(body.top); row <= tile_before(body.bottom); ++row) {
    for (std::int32_t column = tile_after(body.left); column <= tile_before(body.right); ++column) {
      const unsigned stuff = terrain.stuff_at(column, row);
      if (stuff == solid ||
          (stuff == slope && terrain.slope_top(column, row, body.left, body.right) < body.bottom)) {
        return true;
      }
    }
  }
  return false;
}

bool has_room_at(Spot feet, const Tuning& tuning, const Terrain& terrain) {
  if (feet.x < 0 || feet.x > terrain.width * tile || feet.y < (8 - sky_rows) * tile ||
      feet.y > terrain.height * tile) {
    return false;
  }
  const Bounds body = body_at(feet, tuning);
  return !is_embedded(body, terrain) && (terrain.stuff_in(body) & (hazard | goal)) == 0;
}

std::optional<Spot> nearest_room(Spot feet, const Tuning& tuning, const Terrain& terrain) {
  // These are pixels. A longer reach could take the body through a wall.
  constexpr std::int32_t reach_y = FRAMELOCK_TILE_SIZE;
  const std::int32_t reach_x = (tuning.body_width + 1) / 2;
  for (std::int32_t distance = 0; distance <= reach_x + reach_y; ++distance) {
    for (std::int32_t across = at_least_zero(distance - reach_y);
         across <= std::min(distance, reach_x); ++across) {
      const std::int32_t along = distance - across;
      for (const Spot way : {Spot{-1, -1}, Spot{1, -1}, Spot{-1, 1}, Spot{1, 1}}) {
        const Spot moved{feet.x + way.x * across * pixel, feet.y + way.y * along * pixel};
        if (has_room_at(moved, tuning, terrain)) return moved;
      }
    }
  }
  return std::nullopt;
}

}  // namespace framelock::platformer
