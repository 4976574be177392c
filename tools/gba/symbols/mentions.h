#pragma once

// What a source's text does with a variable, as far as that shows without compiling it.

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tools/gba/symbols/path.h"

namespace framelock::symbols {

struct Mention {
  // It is `unclear` where its address is taken, or a macro or a function may change it.
  enum class Kind { read, write, unclear };

  Kind kind = Kind::unclear;
  int line = 0;    // from 1
  int column = 0;  // in bytes, from 1
};

// Comments, strings and characters become blanks.
std::string without_comments(std::string source);

// Those of `name` that may concern what `steps` lead to, without its declarations. One of these is
// on `declared_line`, if that is not 0.
std::vector<Mention> find_mentions(std::string_view code, std::string_view name,
                                   std::span<const PathStep> steps, int declared_line);

}  // namespace framelock::symbols
