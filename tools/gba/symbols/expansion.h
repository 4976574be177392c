#pragma once

// A watch of a struct or an array stands for each number inside it.

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "tools/gba/symbols/cursor.h"
#include "tools/gba/symbols/parts.h"

namespace framelock::symbols {

struct Expansion {
  struct Number {
    std::string suffix;  // such as ".dash.timer" or "[2].x"; empty if the path is one number
    std::string path;
    std::vector<PathStep> steps;  // from the variable
    Leaf leaf;
  };

  std::vector<Number> numbers;  // in the order of their declarations
  std::vector<Obstacle> obstacles;
  bool is_cut_short = false;
};

// Follows `steps` from a variable, and lists up to `most` numbers at their end. It follows no
// pointer that the steps do not name. Throws InputError, with no file, for a wrong step or for an
// `except` that matches nothing.
Expansion expand(Types& types, const PathCursor& variable, std::span<const PathStep> steps,
                 std::span<const std::string> except, std::size_t most);

// Returns a suffix as `except` takes it, where it stands for that member of every element.
std::string except_name(std::string_view suffix);

}  // namespace framelock::symbols
