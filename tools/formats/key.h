#pragma once

// Models, keys and their values, as users name and write them.

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "sim/tuning.h"

namespace framelock::formats {

// In any letter case. An unknown name throws, and suggests the nearest.
std::uint32_t find_model(std::string_view name);
std::size_t find_key(const sim::Model& model, std::string_view name);

// Floors to the key's precision. Throws if the value is out of range.
std::int32_t to_raw(const sim::Key& key, double value);

// Text that reads back as the same raw value.
std::string format_value(const sim::Key& key, std::int32_t raw);

// MODEL.KEY
struct KeyRef {
  std::uint32_t model_index = 0;
  std::size_t key_index = 0;

  static KeyRef parse(std::string_view text);

  const sim::Model& model() const { return sim::models()[model_index]; }
  const sim::Key& key() const { return model().keys[key_index]; }
};

// MODEL.KEY=VALUE, as given to --set.
struct Override {
  KeyRef target;
  std::int32_t raw = 0;

  static Override parse(std::string_view text);
};

using Overrides = std::span<const Override>;

// Those for other models are passed over.
sim::Tuning with_overrides(sim::Tuning tuning, Overrides overrides);

}  // namespace framelock::formats
