#pragma once

// A built-in game's state by name, for people to read.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/engine/engine.h"

namespace framelock::sim {

// One number in a platformer::World.
struct StateField {
  std::string name;
  FramelockField place{};
  std::vector<std::string_view> choices = {};

  std::int64_t read(const platformer::World& world, std::size_t seat) const {
    const auto* bytes =
        reinterpret_cast<const std::uint8_t*>(&world) + place.offset + seat * place.stride;
    if (place.size == 1) return bytes[0];
    if (place.size == 2) return bytes[0] | bytes[1] << 8;
    std::int32_t word = 0;
    std::memcpy(&word, bytes, sizeof word);
    return place.type == FRAMELOCK_SIGNED ? word : std::int64_t{static_cast<std::uint32_t>(word)};
  }

  void write(platformer::World& world, std::size_t seat, std::int64_t raw) const {
    std::memcpy(reinterpret_cast<char*>(&world) + place.offset + seat * place.stride, &raw,
                place.size);
  }
};

// A player's, then those of the walkers, platforms and coins that the course has.
std::vector<StateField> fields_of(const platformer::Course& course);

struct Mismatch {
  int player = 0;  // from 1, or 0 for a field of the world
  std::string field;
  std::string first;
  std::string second;
};

// `first` is a state of the engine's game, and `second` may hold anything. It is empty only if the
// two have the same bytes.
std::optional<Mismatch> first_mismatch(const Engine& engine, const AnyWorld& first,
                                       const AnyWorld& second);

}  // namespace framelock::sim
