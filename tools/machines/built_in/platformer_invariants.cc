#include "tools/machines/built_in/invariants.h"

#include <fmt/core.h>

#include <cstdlib>

#include "sim/platformer/actors/platform.h"

namespace framelock::machines {
using platformer::Actor;
using platformer::Course;
using platformer::Terrain;
using platformer::tile;
namespace {

bool is_within(std::int64_t value, std::int64_t limit) { return std::abs(value) <= limit; }

std::string_view flaw_of(const platformer::Player& player, const Course& course,
                         const Terrain& terrain) {
  using enum platformer::Status;
  constexpr std::int32_t far = (platformer::sky_rows + 16) * tile;
  if (!is_within(player.x, far) || !is_within(player.y, far)) return "outside the level";
  if (!is_within(player.vx, platformer::top_speed) ||
      !is_within(player.vy, platformer::top_speed)) {
    return "faster than 10 px a frame";
  }
  if (player.platform > course.routes.size()) return "on a platform that the level lacks";
  if (player.checkpoint > course.checkpoints.size()) return "a checkpoint that the level lacks";
  const platformer::Bounds body = body_at(player.feet(), course.tuning);
  if (is_embedded(body, terrain)) return "inside a solid tile, a slope or a side wall";
  if (body.top < -platformer::sky_rows * tile) return "above the sky";
  if (player.status == dead &&
      (player.respawn_timer < 1 || player.respawn_timer > platformer::respawn_frames)) {
    return "dead, which needs a respawn_timer from 1 to 30";
  }
  if (player.status != playing) return {};
  // Play only notices a tile as the body enters it.
  if ((terrain.stuff_in(body) & (platformer::hazard | platformer::goal)) != 0) {
    return "playing on a hazard or a goal";
  }
  return body.top >= terrain.height * tile ? "below the level" : "";
}

bool is_on_patrol(const Actor& walker, const platformer::Patrol& patrol) {
  return walker.x >= patrol.left && walker.x <= patrol.right &&
         is_within(std::int64_t{walker.y} - patrol.start.y,
                   patrol.has_slopes ? patrol.right - patrol.left + tile : 0);
}

bool is_on_route(const Actor& platform, const platformer::Route& route, const Course& course) {
  return platform.phase >= 0 && platform.phase < std::max(route.period, 1) &&
         place_on(route, platform.phase, course) == platformer::Spot{platform.x, platform.y};
}

}  // namespace

std::optional<std::string> why_unplayable(const sim::PlatformerWorld& state,
                                          const sim::Engine& engine) {
  const platformer::World& world = state.world;
  const Course& course = engine.course();
  for (std::size_t seat = 0; seat < world.player_count; ++seat) {
    const std::string_view flaw = flaw_of(world.players[seat], course, engine.terrain());
    if (!flaw.empty()) return fmt::format("player {} {}", seat + 1, flaw);
  }
  for (std::size_t i = 0; i < course.patrols.size(); ++i) {
    if (!is_on_patrol(world.actors[i], course.patrols[i])) {
      return fmt::format("enemy{} off the floor that it walks", i + 1);
    }
  }
  for (std::size_t i = 0; i < course.routes.size(); ++i) {
    if (!is_on_route(world.actors[course.patrols.size() + i], course.routes[i], course)) {
      return fmt::format(
          "platform{0} off its path: its x and y must be where platform{0}_travel "
          "puts it",
          i + 1);
    }
  }
  const std::size_t coins = course.coins.size();
  if (coins % 32 != 0 && world.coins_taken[coins / 32] >> coins % 32 != 0) {
    return fmt::format("a coin taken that the level lacks: it has {}", coins);
  }
  return std::nullopt;
}

}  // namespace framelock::machines
