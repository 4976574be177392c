#include "sim/platformer/tick.h"

#include "sim/platformer/actors/checkpoint.h"
#include "sim/platformer/actors/coin.h"
#include "sim/platformer/actors/rival.h"
#include "sim/platformer/actors/walker.h"
#include "sim/platformer/animation.h"
#include "sim/platformer/motion.h"
#include "sim/platformer/moves/climb.h"
#include "sim/platformer/moves/dash.h"
#include "sim/platformer/moves/fall.h"
#include "sim/platformer/moves/jump.h"
#include "sim/platformer/moves/run.h"

namespace framelock::platformer {
namespace {

// Turns buttons into a velocity. Returns whether the player is sliding down a wall.
bool steer(Player& player, Controls controls, const Tuning& tuning, const Terrain& terrain) {
  if (player.move_timer > 0) --player.move_timer;
  end_kick(player);
  if (player.on_ground && player.move != Move::dash) refresh(player);
  climb(player, controls, tuning, terrain);
  dash(player, controls, tuning);
  bool slides = false;
  if (player.move != Move::dash && player.move != Move::climb) {
    slides = is_sliding(player, controls, tuning, terrain);
    run(player, controls, tuning);
    fall(player, controls, slides ? tuning.wall_slide_speed : tuning.max_fall_speed, tuning);
  }
  jump(player, controls, tuning, terrain);
  return slides;
}

void play(Player& __restrict player, Controls controls, const Course& course,
          const Terrain& terrain, const Platforms* platforms) {
  const bool slides = steer(player, controls, course.tuning, terrain);
  const Body body = travel(player, platforms, course.tuning, terrain);
  touch_tiles(player, body, course.tuning, terrain);
  animate(player, slides);
}

void advance(World& world, std::size_t seat, const Course& course, const Terrain& terrain,
             const Platforms* platforms, const FramelockInput& input) {
  Player& player = world.players[seat];
  if (player.status == Status::playing) [[likely]] {
    play(player, {input.held[seat], input.pressed[seat]}, course, terrain, platforms);
    if (player.status == Status::won) player.won_frame = world.frame;
  } else if (player.status == Status::dead && --player.respawn_timer == 0) {
    spawn(player, seat, course, terrain);
  }
}

[[gnu::flatten, gnu::noinline]] void tick_in_company(World& world, const Course& course,
                                                     const Terrain& terrain,
                                                     const FramelockInput& input) {
  Platforms platforms(world, course);
  platforms.move();
  move_walkers(world, course, terrain);

  Strides strides;
  for (std::size_t seat = 0; seat < world.player_count; ++seat) {
    Player& player = world.players[seat];
    const Player before = player;
    advance(world, seat, course, terrain, &platforms, input);
    if (before.status != Status::playing || player.status != Status::playing) continue;
    strides.add({&player, before.y, before.on_ground && player.on_ground,
                 body_at(player.feet(), course.tuning)});
  }

  collect_coins(world, strides, course);
  touch_checkpoints(strides, course);
  bounce_off_rivals(strides, course.tuning);
  meet_walkers(world, strides, course);
}

// This is a second copy of `play` for one player, without the code for several.
[[gnu::flatten, gnu::noinline]] void tick_alone(World& world, const Course& course,
                                                const Terrain& terrain,
                                                const FramelockInput& input) {
  advance(world, 0, course, terrain, nullptr, input);
}

// The console's fast memory has room for only one copy.
constexpr bool has_room_for_two_copies = sizeof(void*) > 4;

}  // namespace

void start(World& world, std::uint32_t player_count, const Course& course, const Terrain& terrain) {
  world = {.player_count = player_count};
  for (std::size_t seat = 0; seat < player_count; ++seat) {
    spawn(world.players[seat], seat, course, terrain);
  }
  Actor* actor = world.actors.data();
  for (const Patrol& patrol : course.patrols)
    *actor++ = {patrol.start.x, patrol.start.y, Actor::left};
  for (const Route& route : course.routes) {
    const Spot place = course.legs[route.first_leg].from;
    *actor++ = {place.x, place.y};
  }
}

void tick(World& world, const Course& course, const Terrain& terrain, const FramelockInput& input) {
  ++world.frame;
  if (has_room_for_two_copies && world.player_count == 1 && !course.has_objects) {
    tick_alone(world, course, terrain, input);
  } else {
    tick_in_company(world, course, terrain, input);
  }
}

}  // namespace framelock::platformer
