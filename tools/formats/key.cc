#include "tools/formats/key.h"

#include <fmt/core.h>

#include <bit>
#include <cmath>
#include <vector>

#include "tools/base/error.h"
#include "tools/base/text.h"

namespace framelock::formats {
namespace {

std::string unit_note(const std::string& unit) { return unit.empty() ? "" : " (" + unit + ")"; }

bool is_float(const Column& column) {
  return column.kind == Column::Kind::float32 || column.kind == Column::Kind::float64;
}

// A key counts in doubles, which cannot hold a float's bits or every 64-bit number.
bool needs_own_text(const std::optional<Column>& storage) {
  return storage && (is_float(*storage) ||
                     (storage->kind == Column::Kind::whole && storage->max == INT64_MAX));
}

}  // namespace

TuningKey TuningKey::of(const sim::Key& key) {
  return {.name = std::string(key.name),
          .unit = std::string(key.unit.name),
          .scale = key.unit.raw_per_one,
          .is_whole = key.unit.whole,
          .min = key.min,
          .max = key.max,
          .is_refinement = !key.follows.empty()};
}

TuningKey TuningKey::of(const Column& storage) {
  return {.name = storage.name,
          .scale = is_float(storage) ? 0 : storage.scale,
          .is_whole = !is_float(storage) && storage.scale == 1,
          .min = storage.is_unsigned64 ? 0 : storage.min,
          .max = storage.max,
          .storage = storage};
}

std::int64_t TuningKey::floored(double number) const {
  // A decimal such as 0.35 px/s is a whole raw value, but its nearest double may lie just below.
  const double scaled = number * static_cast<double>(scale);
  const double raw = std::floor(scaled + std::max(1e-9, std::abs(scaled) * 1e-15));
  const bool is_in_range =
      scaled <= static_cast<double>(max) || number == parse_number(format(max));
  if (!(raw >= static_cast<double>(min) && is_in_range)) {
    throw InputError(fmt::format("{} must be from {} to {}{}, not {}", name, format(min),
                                 format(max), unit_note(unit), number));
  }
  if (is_whole && raw != number) {
    throw InputError(
        fmt::format("{} must be a whole number, not {}{}", name, number, unit_note(unit)));
  }
  return static_cast<std::int64_t>(raw);
}

std::int64_t TuningKey::to_raw(double number) const {
  const std::int64_t raw = floored(number);
  if (raw == 0 && number != 0) {
    throw InputError(fmt::format("{} = {} would become 0; give 0, or at least {}{}", name, number,
                                 format(1), unit_note(unit)));
  }
  return raw;
}

std::int64_t TuningKey::parse(std::string_view text) const {
  if (storage && equal_ignoring_case(text, "true")) text = "1";
  if (storage && equal_ignoring_case(text, "false")) text = "0";
  const std::optional<double> number = parse_number(text);
  if (needs_own_text(storage) || (storage && storage->kind == Column::Kind::choice && !number)) {
    const std::int64_t raw = storage->nearest_raw(text);
    if (!is_float(*storage) || storage->number({raw}) != 0 || number == 0) return raw;
    throw InputError(
        fmt::format("{} = {} would become 0, as it is too small for a float", name, text));
  }
  if (number) return to_raw(*number);
  throw InputError(fmt::format("{} must be a number, not {}", name, quote(text)));
}

std::string TuningKey::format(std::int64_t raw) const {
  if (needs_own_text(storage)) return storage->text(storage->value_of(raw));
  const auto per_one = static_cast<double>(scale);
  const auto count = static_cast<double>(raw);
  if (std::has_single_bit(static_cast<std::uint64_t>(scale))) {
    return fmt::format("{}", count / per_one);
  }
  // The exact decimal may not end. Rounding it up keeps the floor where it was.
  double steps = 1;
  while (steps < per_one) steps *= 10;
  return fmt::format("{}", std::ceil(count * steps / per_one) / steps);
}

std::vector<TuningKey> keys_of(const sim::Tuning& tuning) {
  std::vector<TuningKey> keys;
  for (const sim::Key& listed : tuning.model().keys) {
    TuningKey key = TuningKey::of(listed);
    key.value = key.format(tuning.effective(keys.size()));
    keys.push_back(std::move(key));
  }
  return keys;
}

std::uint32_t find_model(std::string_view name) {
  return static_cast<std::uint32_t>(index_among(element_names(sim::all_models()), name, "model"));
}

std::size_t find_key(const sim::Model& model, std::string_view name) {
  return index_among(element_names(model.keys), name, std::string(model.name) + " key");
}

std::size_t find_key(std::span<const TuningKey> keys, std::string_view name) {
  if (keys.empty()) throw InputError(fmt::format("the game has no keys, so no {}", quote(name)));
  return index_among(element_names(keys), name, "key");
}

KeyRef KeyRef::parse(std::string_view text) {
  const std::size_t dot = text.find('.');
  if (dot == std::string_view::npos) {
    throw InputError(
        fmt::format("{} is not MODEL.KEY, such as friction.gravity or game.gravity", quote(text)));
  }
  std::vector<std::string_view> owners = element_names(sim::all_models());
  owners.insert(owners.end(), {own_game, cable});
  const std::size_t owner = index_among(owners, trim(text.substr(0, dot)), "model");
  std::string_view name = trim(text.substr(dot + 1));
  if (owners[owner] == cable) {
    find_key(std::vector{cable_key()}, name);
  } else if (owners[owner] != own_game) {
    const sim::Model& model = sim::all_models()[owner];
    name = model.keys[find_key(model, name)].name;
  }
  return {std::string(owners[owner]), std::string(name)};
}

bool KeyRef::is(std::string_view of, std::string_view key) const {
  return owner == of && equal_ignoring_case(name, key);
}

Override Override::parse(std::string_view text) {
  const auto malformed = [&] {
    return InputError(
        fmt::format("{} is not MODEL.KEY=NUMBER, such as friction.gravity=0.1", quote(text)));
  };
  const std::size_t sign = text.find('=');
  if (sign == std::string_view::npos) throw malformed();
  Override parsed{KeyRef::parse(text.substr(0, sign)), std::string(trim(text.substr(sign + 1)))};
  if (parsed.target.owner == cable) cable_key().parse(parsed.value);
  if (parsed.target.owner == own_game || parsed.target.owner == cable) return parsed;
  if (!parse_number(parsed.value)) throw malformed();
  with_overrides(sim::Tuning::defaults(find_model(parsed.target.owner)), {&parsed, 1});
  return parsed;
}

sim::Tuning with_overrides(sim::Tuning tuning, Overrides overrides) {
  const sim::Model& model = tuning.model();
  for (const auto& [target, value] : overrides) {
    for (std::size_t key = 0; key < model.keys.size(); ++key) {
      if (!target.is(model.name, model.keys[key].name)) continue;
      tuning.values[key] = static_cast<std::int32_t>(TuningKey::of(model.keys[key]).parse(value));
    }
  }
  return tuning;
}

}  // namespace framelock::formats
