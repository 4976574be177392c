#include "client-gba/view/stage.h"

#include "client-gba/art/hero.h"
#include "client-gba/hardware/system.h"
#include "client-gba/view/camera.h"
#include "client-gba/view/sound.h"
#include "client-gba/view/text.h"
#include "sim/tick.h"

namespace framelock::gba {
namespace {

using sim::Status;

constexpr unsigned frames_per_vanish_picture = 4;

unsigned vanish_step(const sim::Player& player) {
  return (sim::respawn_frames - player.respawn_timer) / frames_per_vanish_picture;
}

art::Picture picture_of(const sim::Player& player, const art::Costume& costume) {
  const auto pick = [](const art::Animation& animation, unsigned step) {
    return animation[step % animation.size()];
  };
  if (player.status == Status::dead) return pick(art::vanish, vanish_step(player));
  if (player.status == Status::won) return pick(costume.cheer, vblank_count() / 8);
  switch (player.anim) {
    case sim::Anim::idle: break;
    case sim::Anim::walk: return pick(costume.walk, player.anim_frame);
    case sim::Anim::jump: return pick(costume.jump, player.anim_frame);
    case sim::Anim::fall: return pick(costume.fall, player.anim_frame);
  }
  return pick(costume.idle, player.anim_frame);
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

}  // namespace

Stage::Stage(const sim::Rules& rules, const sim::World& start, std::size_t seat)
    : level_(rules.level),
      model_(rules.tuning.model()),
      seat_(seat),
      last_shown_(start.players[seat]),
      layer_(level_, camera_target(feet_of(last_shown_), level_)) {
  show(start);
}

void Stage::show(const sim::World& world) {
  const sim::Player& own = world.players[seat_];
  layer_.scroll_to(camera_step(canvas.camera, camera_target(feet_of(own), level_)));
  for (std::size_t depth = 0; depth < canvas.sprites.size(); ++depth) {
    const std::size_t seat = (seat_ + depth) % sim::max_players;
    canvas.sprites[depth] = seat < world.player_count ? sprite_of(world, seat) : Sprite{};
  }
  sound_change(last_shown_, own);
  last_shown_ = own;
}

void Stage::draw_score(const sim::World& world) const {
  const sim::Player& own = world.players[seat_];
  const bool won = own.status == Status::won;
  draw_icon(1, 0, art::clock_icon);
  print(2, 0, Line().add_time(won ? own.won_frame : world.frame), won ? Ink::good : Ink::plain);
  Line deaths;
  deaths.add_number(own.deaths);
  const int column = screen_columns - 1 - static_cast<int>(std::string_view(deaths).size());
  draw_icon(column - 1, 0, art::skull_icon);
  print(column, 0, deaths);
}

Offset Stage::feet_of(const sim::Player& player) const {
  return {player.x / model_.scale, player.y / model_.scale};
}

Sprite Stage::sprite_of(const sim::World& world, std::size_t seat) const {
  const sim::Player& player = world.players[seat];
  const Offset feet = feet_of(player);
  const Offset corner{feet.x - art::hero_side / 2 - canvas.camera.x,
                      feet.y - art::hero_side - canvas.camera.y};
  // A sprite's position wraps round, so one far away would show.
  const bool in_view = corner.x > -art::hero_side && corner.x < screen_width &&
                       corner.y > -art::hero_side && corner.y < screen_height;
  const bool gone = player.status == Status::dead && vanish_step(player) >= art::vanish.size();
  const bool small = model_.body_height <= sim::tile_size;
  return {.visible = in_view && !gone,
          .mirrored = player.facing == sim::Facing::left,
          .corner = corner,
          .picture = picture_of(player, small ? art::small_costume : art::tall_costume),
          .palette = static_cast<int>(seat)};
}

}  // namespace framelock::gba
