#pragma once

// A platform is a floor that can be jumped through, so it crushes nobody.

#include <array>

#include "sim/platformer/course.h"

namespace framelock::platformer {

// Returns where a platform is when it is `phase` along its round trip.
constexpr Spot place_on(const Route& route, std::int32_t phase, const Course& course) {
  std::int32_t along = phase > route.length ? route.period - phase : phase;
  const Leg* leg = &course.legs[route.first_leg];
  for (; along > leg->length; ++leg) along -= leg->length;
  // This rounds toward zero, so that a mirrored path is followed exactly.
  const auto part = [along](std::int32_t heading) {
    return static_cast<std::int32_t>(std::int64_t{along} * heading / (1 << Leg::heading_bits));
  };
  return {leg->from.x + part(leg->heading.x), leg->from.y + part(leg->heading.y)};
}

// Moves the platforms for one frame, and keeps how far each went.
class Platforms {
 public:
  struct Deck {
    std::int32_t top = no_floor;
    std::uint8_t number = 0;  // from 1
  };

  constexpr Platforms(World& world, const Course& course)
      : course_(course),
        actors_(world.actors.data() + course.patrols.size()),
        count_(course.routes.size()) {}

  constexpr void move() {
    for (std::size_t i = 0; i < count_; ++i) {
      const Route& route = course_.routes[i];
      Actor& platform = actors_[i];
      std::int32_t phase = platform.phase + std::min(course_.tuning.platform_speed, route.period);
      if (phase >= route.period) phase -= route.period;
      const Spot place = place_on(route, phase, course_);
      steps_[i] = {place.x - platform.x, place.y - platform.y};
      platform = {place.x, place.y, phase};
    }
  }

  // Returns how far a player is carried.
  constexpr Spot carry(const Player& player) const {
    const std::size_t index = player.platform - std::size_t{1};
    return index < count_ ? steps_[index] : Spot{};
  }

  // Returns the highest platform that was no higher than `from_y` and is now no lower than `to_y`.
  constexpr Deck met_by(const Bounds& body, std::int32_t from_y, std::int32_t to_y) const {
    Deck deck;
    for (std::size_t i = 0; i < count_; ++i) {
      const Actor& platform = actors_[i];
      if (platform.y > to_y || platform.y - steps_[i].y < from_y || platform.y >= deck.top)
        continue;
      const std::int32_t half_width = course_.routes[i].half_width;
      if (body.left < platform.x + half_width && body.right > platform.x - half_width) {
        deck = {platform.y, static_cast<std::uint8_t>(i + 1)};
      }
    }
    return deck;
  }

 private:
  const Course& course_;
  Actor* actors_;
  std::size_t count_;
  std::array<Spot, max_actors> steps_;  // `move` fills in those in use
};

}  // namespace framelock::platformer
