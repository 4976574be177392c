#pragma once

// This file reads and writes models, tuning keys and their values as users spell them.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/tuning.h"
#include "tools/formats/column.h"

namespace framelock::formats {

// This stands in place of a model's name for the keys of a user's game.
inline constexpr std::string_view own_game = "game";

// This stands in place of a model's name for the emulated link cable's only key.
inline constexpr std::string_view cable = "cable";

// Describes a tuning key of any game, with its current value.
struct TuningKey {
  std::string name;
  std::string value = {};  // it reads back as the same
  std::string unit = {};
  std::int64_t scale = 0;  // raw steps in one; with none, it takes a value as it is written
  bool is_whole = false;   // a fraction is an error, instead of being floored
  std::int64_t min = 0;    // raw
  std::int64_t max = 0;
  bool is_refinement = false;          // of another key, which it follows until it is set
  std::optional<Column> storage = {};  // how a core or a ROM holds it

  static TuningKey of(const sim::Key& key);
  static TuningKey of(const Column& storage);

  // Floors to the key's precision, and throws if the value is out of range. The key needs a scale.
  std::int64_t floored(double number) const;
  // The next two are for a user's value, so they also throw if it would round to 0.
  std::int64_t to_raw(double number) const;
  // A stored key also takes `true`, `false` and its enum's names.
  std::int64_t parse(std::string_view text) const;

  // Returns text that reads back as the same raw value.
  std::string format(std::int64_t raw) const;
};

inline TuningKey cable_key() {
  return {.name = "drop_percent", .value = "0", .scale = 1, .is_whole = true, .max = 100};
}

std::vector<TuningKey> keys_of(const sim::Tuning& tuning);

// These ignore letter case. They throw on an unknown name, and suggest the nearest.
std::uint32_t find_model(std::string_view name);
std::size_t find_key(const sim::Model& model, std::string_view name);
std::size_t find_key(std::span<const TuningKey> keys, std::string_view name);

// Names MODEL.KEY or game.KEY. Only the game can tell whether a game.KEY exists.
struct KeyRef {
  std::string owner;
  std::string name;

  static KeyRef parse(std::string_view text);

  bool is(std::string_view of, std::string_view key) const;
};

// An override is MODEL.KEY=VALUE, as given to --set.
struct Override {
  KeyRef target;
  std::string value;

  static Override parse(std::string_view text);
};

using Overrides = std::span<const Override>;

// Applies the overrides of the tuning's model, and ignores the rest.
sim::Tuning with_overrides(sim::Tuning tuning, Overrides overrides);

}  // namespace framelock::formats
