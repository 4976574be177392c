#pragma once

// These functions reach a game's state by field name. They are for the host only.

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "sim/engine/engine.h"

namespace framelock::sim {

// Describes one number in a state or a tuning, of the built-in physics or of a user's core.
struct StateField {
  // `read` also loads up to three bytes after the field.
  static constexpr std::size_t slack = 3;

  // The default field always reads 0.
  StateField() = default;
  // `listed` has a size of 1, 2 or 4. Its `names` are not read.
  explicit StateField(const FramelockField& listed);

  std::int64_t read(const std::uint8_t* bytes, std::size_t seat = 0) const {
    std::uint32_t word = 0;
    std::memcpy(&word, bytes + offset + seat * stride, sizeof word);
    return std::int64_t{(word & mask) ^ sign_bit} - sign_bit;
  }

  void write(std::uint8_t* bytes, std::size_t seat, std::int64_t raw) const {
    std::memcpy(bytes + offset + seat * stride, &raw, size);
  }

  std::uint32_t offset = 0;
  std::uint32_t stride = 0;  // 0 if it belongs to the world and not to a seat
  std::uint32_t size = 0;
  std::uint32_t mask = 0;
  std::uint32_t sign_bit = 0;  // 0 if it is unsigned
  std::uint32_t scale = 1;
  bool is_fraction = false;  // as a length is, even in a model whose scale is 1
  bool is_float = false;
  std::int64_t min = 0;  // the raw values that may be written
  std::int64_t max = 0;
  std::string name;
  std::vector<std::pair<std::int64_t, std::string>> choices;
};

// Returns the fields of the game's AnyWorld::bytes(), in the order of its trace's columns from
// `buttons` on. The platformer's end with those of its walkers, platforms and coins.
std::vector<StateField> fields_of(const Engine& engine);

struct Mismatch {
  int player = 0;  // from 1, or 0 for a field of the world
  std::string field;
  std::string first;
  std::string second;
};

// `first` is a state of the engine's game, and `second` may hold anything. The result is empty only
// if the two have the same bytes.
std::optional<Mismatch> first_mismatch(const Engine& engine, const AnyWorld& first,
                                       const AnyWorld& second);

}  // namespace framelock::sim
