#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>

#include "tools/inspect/moved.h"

namespace framelock::inspect {

struct Coordinate {
  const symbols::ListedVariable* variable = nullptr;
  std::optional<std::int64_t> scale = {};  // none if its type has its own, or is a float
  bool is_scale_guessed = false;           // from its speed, as it moves no sprite
};

struct Position {
  std::optional<Coordinate> x;
  std::optional<Coordinate> y;
};

// Plays the replay again, and picks the player's likeliest x and y by their names and by the
// sprites that they move. `moved` points into `variables`.
Position find_position(const machines::Playable& playable,
                       std::span<const symbols::ListedVariable> variables,
                       std::span<const Moved> moved);

// Returns whether the path has any of these words, in any letter case.
bool mentions(std::string_view path, std::initializer_list<std::string_view> words);

}  // namespace framelock::inspect
