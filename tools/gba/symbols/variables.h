#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/gba/symbols/debug_index.h"
#include "tools/gba/symbols/elf_image.h"
#include "tools/gba/symbols/path.h"

namespace framelock::symbols {

// One variable of the source, however many entries describe it.
struct Variable {
  std::string name;       // with its namespaces, classes and function
  std::string qualifier;  // "enemy.c" or "enemy.c:12", where another has the same name
  std::string file;
  int line = 0;
  Die die;
  std::optional<std::uint32_t> address;  // of a global or a static that is in the program
  std::vector<Instance> instances;       // of a local, in code that is in the program
  bool is_in_function = false;

  // Returns the path that names this variable and no other.
  std::string path() const;
};

// Returns the variables that `instances` describe. The instances all have one unscoped name.
std::vector<Variable> group_variables(const DebugIndex& index, const ElfImage& image,
                                      const std::vector<Instance>& instances);

// Returns the variable that the path begins with. Outer scopes may be left out, but not a local's
// function. Its InputError names no file.
Variable find_variable(const DebugIndex& index, const ElfImage& image, const Path& path);

}  // namespace framelock::symbols
