#include "sim/tuning.h"

#include "sim/models/registry.h"
#include "sim/platformer/tuning.h"

namespace framelock::sim {
namespace {

constexpr auto platformer_keys = [] {
  std::array<Key, platformer::settings.size()> keys;
  for (std::size_t i = 0; const auto& [name, unit, initial, min, max] : platformer::settings) {
    keys[i++] = {name, {unit.name, unit.raw_per_one, unit.is_whole}, initial, min, max};
  }
  return keys;
}();

template <class... Each>
constexpr std::array<Model, sizeof...(Each) + 1> describe(ModelList<Each...>) {
  static_assert(sizeof...(Each) == Tuning::platformer_index);
  static_assert(platformer_keys.size() <= Tuning::max_keys);
  return {
      Model{Each::name, Each::Length::scale, Each::Body::width, Each::Body::height, Each::keys}...,
      Model{"platformer", platformer::pixel, platformer_keys[0].initial, platformer_keys[1].initial,
            platformer_keys}};
}

constexpr auto descriptions = describe(Models{});

}  // namespace

std::span<const Model> models() { return all_models().first(Tuning::platformer_index); }
std::span<const Model> all_models() { return descriptions; }

Tuning Tuning::defaults(std::uint32_t model_index) {
  Tuning tuning{.model_index = model_index};
  const auto keys = tuning.model().keys;
  for (std::size_t i = 0; i < keys.size(); ++i) tuning.values[i] = keys[i].initial;
  return tuning;
}

std::int32_t Tuning::effective(std::size_t key) const {
  if (values[key] != Key::unset) return values[key];
  const auto keys = model().keys;
  std::size_t followed = 0;
  while (keys[followed].name != keys[key].follows) ++followed;
  return values[followed];
}

}  // namespace framelock::sim
