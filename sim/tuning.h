#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace framelock::sim {

// A key is a number that a designer can tune. A raw value is the user's times `unit.raw_per_one`.
struct Key {
  struct Unit {
    std::string_view name;
    std::int32_t raw_per_one = 1;
    bool whole = false;  // a fraction is an error, instead of being floored
  };

  // This is the default of a key that follows another.
  static constexpr std::int32_t unset = -1;

  std::string_view name;
  Unit unit;
  std::int32_t initial = 0;
  std::int32_t min = 0;
  std::int32_t max = 0;
  std::string_view follows = {};  // the key whose value this one has while it is unset

  constexpr bool allows(std::int32_t raw) const {
    return (raw >= min && raw <= max) || (raw == unset && !follows.empty());
  }
};

// Describes a movement model to the tools.
struct Model {
  std::string_view name;
  std::int32_t scale = 1;       // units of position in a pixel
  std::int32_t body_width = 0;  // pixels
  std::int32_t body_height = 0;
  std::span<const Key> keys;
};

// Returns the models that `tick` plays. Packs store positions in this list and in each list of
// keys, so both only ever grow at the end.
std::span<const Model> models();

// Returns `models()` and then `platformer`, which has its default body size and uses no World.
std::span<const Model> all_models();

struct Tuning {
  static constexpr std::size_t max_keys = 48;
  static constexpr std::uint32_t platformer_index = 3;

  std::uint32_t model_index = 0;
  std::array<std::int32_t, max_keys> values{};  // in the order of the model's keys

  static Tuning defaults(std::uint32_t model_index);

  const Model& model() const { return all_models()[model_index]; }
  constexpr bool is_platformer() const { return model_index == platformer_index; }

  // Returns the value in force. An unset key has the value of the key that it follows.
  std::int32_t effective(std::size_t key) const;

  constexpr std::int32_t operator[](std::size_t key) const { return values[key]; }
  constexpr bool operator==(const Tuning&) const = default;
};

}  // namespace framelock::sim
