#include "tools/formats/key.h"

#include <fmt/core.h>

#include <bit>
#include <cmath>
#include <vector>

#include "tools/formats/error.h"
#include "tools/formats/text.h"

namespace framelock::formats {
namespace {

template <class Named>
std::size_t find_named(std::span<const Named> all, std::string_view name, std::string_view kind) {
  std::vector<std::string_view> names;
  for (const Named& each : all) names.push_back(each.name);
  if (const auto found = find_name(names, name)) return *found;
  throw InputError(fmt::format("unknown {} {}; {}", kind, quote(name), suggest(name, names)));
}

}  // namespace

std::uint32_t find_model(std::string_view name) {
  return static_cast<std::uint32_t>(find_named(sim::models(), name, "model"));
}

std::size_t find_key(const sim::Model& model, std::string_view name) {
  return find_named(model.keys, name, fmt::format("{} key", model.name));
}

std::int32_t to_raw(const sim::Key& key, double value) {
  // A decimal such as 0.35 px/s is a whole raw value, but its nearest double may lie just below.
  constexpr double slack = 1e-9;
  const double raw = std::floor(value * key.unit.raw_per_one + slack);
  if (!(raw >= key.min && value * key.unit.raw_per_one <= key.max)) {
    throw InputError(fmt::format("{} must be from {} to {} ({}), not {}", key.name,
                                 format_value(key, key.min), format_value(key, key.max),
                                 key.unit.name, value));
  }
  if (key.unit.whole && raw != value) {
    throw InputError(fmt::format("{} must be a whole number, not {}", key.name, value));
  }
  return static_cast<std::int32_t>(raw);
}

std::string format_value(const sim::Key& key, std::int32_t raw) {
  const double per_one = key.unit.raw_per_one;
  if (std::has_single_bit(static_cast<std::uint32_t>(key.unit.raw_per_one))) {
    return fmt::format("{}", raw / per_one);
  }
  // The exact decimal may not end. Rounding it up keeps the floor where it was.
  double steps = 1;
  while (steps < per_one) steps *= 10;
  return fmt::format("{}", std::ceil(raw * steps / per_one) / steps);
}

KeyRef KeyRef::parse(std::string_view text) {
  const auto parts = split(text, '.');
  if (parts.size() != 2) {
    throw InputError(fmt::format("{} is not MODEL.KEY, such as friction.gravity", quote(text)));
  }
  const std::uint32_t model = find_model(parts[0]);
  return {model, find_key(sim::models()[model], parts[1])};
}

Override Override::parse(std::string_view text) {
  const auto sides = split(text, '=');
  const auto value = parse_number(sides.back());
  if (sides.size() != 2 || !value) {
    throw InputError(
        fmt::format("{} is not MODEL.KEY=NUMBER, such as friction.gravity=0.1", quote(text)));
  }
  const KeyRef target = KeyRef::parse(sides[0]);
  return {target, to_raw(target.key(), *value)};
}

sim::Tuning with_overrides(sim::Tuning tuning, Overrides overrides) {
  for (const auto& [target, raw] : overrides) {
    if (target.model_index == tuning.model_index) tuning.values[target.key_index] = raw;
  }
  return tuning;
}

}  // namespace framelock::formats
