#include "sim/tuning.h"

#include "sim/models/registry.h"

namespace framelock::sim {
namespace {

template <class... Each>
constexpr std::array<Model, sizeof...(Each)> describe(ModelList<Each...>) {
  static_assert(((Each::keys.size() <= Tuning::max_keys) && ...));
  return {
      Model{Each::name, Each::Length::scale, Each::Body::width, Each::Body::height, Each::keys}...};
}

constexpr auto descriptions = describe(Models{});

}  // namespace

std::span<const Model> models() { return descriptions; }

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
