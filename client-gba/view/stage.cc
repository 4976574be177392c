#include "client-gba/view/stage.h"

#include "client-gba/art/hero.h"
#include "client-gba/hardware/system.h"
#include "client-gba/view/actors.h"
#include "client-gba/view/camera.h"
#include "client-gba/view/sound.h"
#include "client-gba/view/text.h"

namespace framelock::gba {
namespace {

using sim::Status;

constexpr unsigned frames_per_vanish_picture = 4;

unsigned vanish_step(const sim::Player& player) {
  return (sim::respawn_frames - player.respawn_timer) / frames_per_vanish_picture;
}

art::Picture picture_of(const sim::Player& player, platformer::Anim anim,
                        const art::Costume& costume) {
  using enum platformer::Anim;
  const auto pick = [](const art::Animation& animation, unsigned step) {
    return animation[step % animation.size()];
  };
  if (player.status == Status::dead) return pick(art::vanish, vanish_step(player));
  if (player.status == Status::won) return pick(costume.cheer, vblank_count() / 8);
  switch (anim) {
    case idle: break;
    case walk: return pick(costume.walk, player.anim_frame);
    case jump: return pick(costume.jump, player.anim_frame);
    case fall: return pick(costume.fall, player.anim_frame);
    case slide: return pick(costume.slide, player.anim_frame);
    case dash: return pick(costume.dash, player.anim_frame);
    case climb: return pick(costume.climb, player.anim_frame);
  }
  return pick(costume.idle, player.anim_frame);
}

Pose pose_of(const sim::Player& player, platformer::Anim anim) {
  static_assert(static_cast<Pose>(platformer::Anim::climb) == Pose::climb);
  if (player.status == Status::dead) return Pose::death;
  return player.status == Status::won ? Pose::win : static_cast<Pose>(anim);
}

void sound_change(const sim::Player& before, const sim::Player& after) {
  if (after.status != before.status) {
    if (after.status == Status::dead) play_sound(Sound::death);
    if (after.status == Status::won) play_sound(Sound::win);
  } else if (after.vy < 0 && before.vy >= 0) {
    play_sound(Sound::jump);
  } else if (after.on_ground && !before.on_ground && before.vy > 0) {
    play_sound(Sound::land);
  }
}

void sound_change(const platformer::Player& before, const platformer::Player& after) {
  if (after.coins > before.coins || after.checkpoint != before.checkpoint) play_sound(Sound::coin);
  if (after.move == platformer::Move::dash && before.move != after.move) play_sound(Sound::dash);
}

int body_height(const sim::Engine& engine) {
  const sim::Tuning& tuning = engine.rules().tuning;
  return tuning.is_platformer() ? engine.course().tuning.body_height : tuning.model().body_height;
}

}  // namespace

Stage::Stage(const sim::Engine& engine, const sim::AnyWorld& start, std::size_t seat, Look look)
    : engine_(engine),
      level_(engine.rules().level),
      scale_(engine.rules().tuning.model().scale),
      is_small_(body_height(engine) <= sim::tile_size),
      seat_(seat),
      last_shown_(start.player(seat)),
      layer_(level_, look.level, camera_target(feet_of(last_shown_), level_)) {
  canvas.look = look;
  show(start);
}

void Stage::show(const sim::AnyWorld& world) {
  const sim::Player own = world.player(seat_);
  layer_.scroll_to(camera_step(canvas.camera, camera_target(feet_of(own), level_)));
  canvas.sprites.clear();
  for (std::size_t depth = 0; depth < sim::max_players; ++depth) {
    const std::size_t seat = (seat_ + depth) % sim::max_players;
    if (seat < world.player_count()) draw_player(world, seat);
  }
  sound_change(last_shown_, own);
  last_shown_ = own;
  if (!world.is_platformer()) return;
  const platformer::World& rich = world.rich().world;
  draw_actors(rich, engine_.course(), seat_);
  sound_change(last_rich_, rich.players[seat_]);
  last_rich_ = rich.players[seat_];
}

void Stage::draw_score(const sim::AnyWorld& world) const {
  const sim::Player own = world.player(seat_);
  const bool won = own.status == Status::won;
  draw_icon(1, 0, art::clock_icon);
  print(2, 0, Line().add_time(won ? own.won_frame : world.frame()), won ? Ink::good : Ink::plain);
  Line deaths;
  deaths.add_number(own.deaths);
  const int column = screen_columns - 1 - static_cast<int>(std::string_view(deaths).size());
  draw_icon(column - 1, 0, art::skull_icon);
  print(column, 0, deaths);
  if (engine_.course().coins.size() == 0) return;
  Line coins;
  coins.add_number(world.rich().world.players[seat_].coins);
  const int coins_column = column - 2 - static_cast<int>(std::string_view(coins).size());
  draw_icon(coins_column - 1, 0, art::coin_icon);
  print(coins_column, 0, coins, Ink::bright);
}

Offset Stage::feet_of(const sim::Player& player) const {
  // Dividing by a variable takes the console hundreds of cycles.
  if (scale_ == platformer::pixel) return to_pixels(player.x, player.y);
  return {player.x / scale_, player.y / scale_};
}

void Stage::draw_player(const sim::AnyWorld& world, std::size_t seat) {
  const sim::Player player = world.player(seat);
  const platformer::Anim anim = world.is_platformer() ? world.rich().world.players[seat].anim
                                                      : static_cast<platformer::Anim>(player.anim);
  const Offset feet = feet_of(player);
  const bool faces_left = player.facing == sim::Facing::left;
  if (const HeroArt* own = canvas.look.hero;
      own != nullptr &&
      own_heroes_[seat].draw(*own, pose_of(player, anim), seat, feet, faces_left)) {
    return;
  }
  if (player.status == Status::dead && vanish_step(player) >= art::vanish.size()) return;
  add_sprite({feet.x - art::hero_side / 2, feet.y - art::hero_side},
             picture_of(player, anim, is_small_ ? art::small_costume : art::tall_costume),
             static_cast<int>(seat), faces_left);
}

}  // namespace framelock::gba
