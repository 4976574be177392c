#include "sim/engine/engine.h"

#include <algorithm>
#include <bit>
#include <memory>

namespace framelock::sim {

platformer::Tuning platformer_tuning(const Tuning& tuning) {
  platformer::RawTuning values;
  std::copy_n(tuning.values.begin(), values.size(), values.begin());
  return std::bit_cast<platformer::Tuning>(values);
}

Engine::Engine(const Rules& rules) : rules_(rules), terrain_(terrain_of(rules.level)) {
  if (!rules.tuning.is_platformer()) return;
  course_.begin(platformer_tuning(rules.tuning));
  for (const Point feet : rules.starts) course_.starts.add({feet.x, feet.y});
  for_each_object(rules.objects, [&](const ObjectRecord& record, auto path) {
    std::memcpy(corners_.data(), path.data(), path.size());
    course_.add({object_kinds[record.kind], record.x, record.y, record.width, record.height,
                 corners_.data(), record.corners},
                terrain_);
  });
  course_.finish();
}

void Engine::start(AnyWorld& world, int player_count) const {
  if (!rules_.tuning.is_platformer()) {
    world.size_ = sizeof(World);
    std::construct_at(&world.simple_, start_world(rules_, player_count));
    return;
  }
  world.size_ = AnyWorld::size_with(course_.actor_count());
  std::construct_at(&world.rich_);
  platformer::start(world.rich_.world, static_cast<std::uint32_t>(player_count), course_, terrain_);
}

}  // namespace framelock::sim
