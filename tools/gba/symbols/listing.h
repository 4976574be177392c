#pragma once

#include <cstddef>
#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "tools/gba/symbols/watch.h"

namespace framelock::symbols {

class Resolver;

struct ListOptions {
  enum class Scope : std::uint8_t { all, globals, running_locals };

  std::string pattern;         // part of a path, in any letter case; * stands for anything
  bool with_libraries = true;  // false keeps only the game's own
  std::uint32_t elements = 8;  // the most of each array
  // The code that is running when a tick ends. Its local pointers, such as `this`, are followed.
  std::set<std::uint32_t> running = {};
  Scope scope = Scope::all;
  std::size_t leaves = 512;  // the most of each variable
};

struct ListedVariable {
  std::string path;
  std::string type;
  std::string file;  // where the variable is declared
  int line = 0;
  bool is_library = false;  // a guess from that file: butano, libtonc, libgba, agb, libc and so on
  bool is_const = false;
  Watch watch;
};

// A local that cannot be read reliably.
struct Unlisted {
  std::string path;
  std::string type;
  bool is_library = false;
  std::string why;  // with the remedy
};

// Entries are sorted by variable, and then in the order of its members.
struct Listing {
  std::vector<ListedVariable> leaves;
  std::vector<Unlisted> refused;
};

Listing list_variables(Resolver& resolver, const ListOptions& options);

}  // namespace framelock::symbols
