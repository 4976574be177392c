#include "client-gba/view/actors.h"

#include <algorithm>

#include "client-gba/art/actors.h"

namespace framelock::gba {
namespace {

using platformer::Actor;
using platformer::Bounds;
using platformer::pixel;

// A sprite whose feet are outside these bounds does not show.
Bounds view_in_level() {
  const auto [x, y] = canvas.camera;
  return {(x - Sprite::side) * pixel, (y - Sprite::side) * pixel,
          (x + screen_width + Sprite::side) * pixel, (y + screen_height + Sprite::side) * pixel};
}

void draw_standing(platformer::Spot feet, const Bounds& view, int prop, bool is_mirrored = false) {
  if (!view.overlaps({feet.x, feet.y, feet.x + 1, feet.y + 1})) return;
  const Offset at = to_pixels(feet.x, feet.y);
  add_sprite({at.x - Sprite::side / 2, at.y - Sprite::side}, prop, art::prop_palette_index,
             is_mirrored);
}

void draw_platform(const Actor& platform, std::int32_t half_width, const Bounds& view) {
  const Bounds deck{platform.x - half_width, platform.y, platform.x + half_width, platform.y + 1};
  if (!view.overlaps(deck)) return;
  const auto [left, top] = to_pixels(deck.left, deck.top);
  const int right = left + to_pixels(2 * half_width, 0).x;
  const bool is_long = right - left >= Sprite::side;
  const int piece = is_long ? Sprite::side : Sprite::side / 2;
  const int hidden = std::max(canvas.camera.x - left, 0) & -Sprite::side;
  for (int x = left + hidden; x < std::min(right, canvas.camera.x + screen_width); x += piece) {
    add_sprite({std::min(x, right - piece), top}, is_long ? art::long_deck : art::short_deck,
               art::prop_palette_index);
  }
}

void draw_coins(const platformer::World& world, const platformer::Course& course,
                const Bounds& view) {
  const int picture = art::spinning_coin[world.frame / 8 % art::spinning_coin.size()];
  course.for_each_coin_in(view, [&](std::size_t number) {
    if (world.is_taken(number)) return;
    const Bounds& coin = course.coins[number];
    const std::int32_t middle = (coin.top + coin.bottom) >> 1;
    draw_standing({coin.feet().x, middle + platformer::tile / 2}, view, picture);
  });
}

}  // namespace

Offset to_pixels(std::int32_t x, std::int32_t y) { return {x / pixel, y / pixel}; }

[[gnu::flatten]] void draw_actors(const platformer::World& world, const platformer::Course& course,
                                  std::size_t seat) {
  const Bounds view = view_in_level();
  const Actor* actor = world.actors.data();
  for (std::size_t i = 0; i < course.patrols.size(); ++i, ++actor) {
    if (actor->phase == Actor::dead) continue;
    const auto stride = static_cast<int>((world.frame / 8 + i) % 2);
    draw_standing({actor->x, actor->y}, view, art::walker_stride + stride,
                  actor->phase == Actor::left);
  }
  for (const platformer::Route& route : course.routes) {
    draw_platform(*actor++, route.half_width, view);
  }
  for (std::size_t i = 0; i < course.checkpoints.size(); ++i) {
    const bool is_up = world.players[seat].checkpoint == i + 1;
    draw_standing(course.checkpoints[i].box.feet(), view, is_up ? art::flag_up : art::flag_down);
  }
  draw_coins(world, course, view);
}

}  // namespace framelock::gba
