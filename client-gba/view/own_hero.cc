#include "client-gba/view/own_hero.h"

namespace framelock::gba {

bool OwnHero::draw(const HeroArt& art, Pose pose, std::size_t seat, Offset feet, bool faces_left) {
  if (pose != pose_) {
    pose_ = pose;
    step_ = frames_shown_ = 0;
  }
  const HeroArt::Animation animation = art.animations[static_cast<std::size_t>(pose)];
  if (animation.step_count == 0) return false;
  const HeroArt::Step step = art.steps[animation.first_step + step_];
  const int behind = faces_left ? art.width - art.feet_x : art.feet_x;
  add_own_hero({feet.x - behind, feet.y - art.feet_y}, step.picture, seat, faces_left);
  if (++frames_shown_ >= step.frames) {
    frames_shown_ = 0;
    if (++step_ == animation.step_count) step_ = pose == Pose::death ? step_ - 1 : 0;
  }
  return true;
}

}  // namespace framelock::gba
