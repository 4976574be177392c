// This file offers the model through the public core header. framelock itself calls tick.h, and so
// keeps the unchanging course out of every snapshot.

#include <bit>
#include <span>

#include "sim/platformer/controls.h"
#include "sim/platformer/fields.h"
#include "sim/platformer/tick.h"

namespace framelock::platformer {
namespace {

// The world comes first, so its fields' offsets hold here too.
struct State {
  World world;
  Course course;
};

Terrain terrain_of(const FramelockLevel& level) { return {level.tiles, level.width, level.height}; }

void start_state(void* bytes, const FramelockRules* rules) {
  auto& [world, course] = *static_cast<State*>(bytes);
  const Terrain terrain = terrain_of(rules->level);
  course.begin(*static_cast<const Tuning*>(rules->tuning));
  for (const FramelockObject& object : std::span(rules->level.objects, rules->level.object_count)) {
    course.add(object, terrain);
  }
  course.finish();
  start(world, rules->players, course, terrain);
}

void tick_state(void* bytes, const FramelockRules* rules, const FramelockInput* input) {
  auto& [world, course] = *static_cast<State*>(bytes);
  tick(world, course, terrain_of(rules->level), *input);
}

constexpr auto default_tuning = std::bit_cast<Tuning>(default_values());

constexpr auto keys = [] {
  std::array<FramelockKey, settings.size()> all{};
  for (std::uint32_t i = 0; i < all.size(); ++i) {
    const Setting& each = settings[i];
    const auto scale = static_cast<std::uint32_t>(each.unit.raw_per_one);
    all[i] = {{each.name.data(), 4 * i, 4, FRAMELOCK_SIGNED, scale}, each.min, each.max};
  }
  return all;
}();

}  // namespace

extern "C" constinit const FramelockCore framelock_core{
    .version = FRAMELOCK_CORE_VERSION,
    .state_size = sizeof(State),
    .start = start_state,
    .tick = tick_state,
    .fields = player_fields.data(),
    .field_count = player_fields.size(),
    .keys = keys.data(),
    .key_count = keys.size(),
    .default_tuning = &default_tuning,
    .tuning_size = sizeof(Tuning),
    .buttons = buttons_read,
};

}  // namespace framelock::platformer
