#pragma once

#include <string>
#include <vector>

#include "tools/gba/symbols/path.h"

namespace framelock::symbols {

// A number in a global or a static that is not volatile, so the compiler may hold it in a register.
struct Global {
  std::string path;
  std::string name;                  // of the variable, without its scopes; empty without DWARF
  std::vector<PathStep> steps = {};  // from the variable to the number
  std::string file = {};
  int line = 0;
  bool is_in_table = false;
  bool is_behind_pointer = false;
  bool is_rust = false;

  // These return a message that says what is wrong and how to fix it.
  std::string why_stale() const;
  std::string why_writes_are_lost() const;
};

// What the code around a sync point does with a global.
struct Caching {
  bool is_stale = false;  // in memory
  bool loses_writes = false;
};

}  // namespace framelock::symbols
