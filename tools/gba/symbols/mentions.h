#pragma once

// Finds what source text does with a variable, as far as that shows without compiling it.

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tools/gba/symbols/path.h"

namespace framelock::symbols {

struct Mention {
  // A use is `unclear` if it takes the address, or if a macro or a function may change the value.
  enum class Kind { read, write, unclear };

  Kind kind = Kind::unclear;
  int line = 0;    // from 1
  int column = 0;  // in bytes, from 1
};

// Comments, strings and characters become blanks.
std::string without_comments(std::string source);

// Returns the mentions of `name` that may concern what `steps` lead to. Declarations are left out,
// including the one on `declared_line` if that is not 0.
std::vector<Mention> find_mentions(std::string_view code, std::string_view name,
                                   std::span<const PathStep> steps, int declared_line);

}  // namespace framelock::symbols
