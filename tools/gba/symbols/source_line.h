#pragma once

#include <string>

namespace framelock::symbols {

struct SourceLine {
  // Returns whether it is a line of the game's own sources.
  bool is_own() const { return line != 0 && !is_library; }

  std::string file;  // as the build named it
  int line = 0;      // 0 if it is not known
  std::string function = {};
  bool is_library = false;

  bool operator==(const SourceLine&) const = default;
};

}  // namespace framelock::symbols
