#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "tools/gba/symbols/die.h"
#include "tools/gba/symbols/source_line.h"

namespace framelock::symbols {

// Leads from an address to its unit, its function and the inlined calls that hold it. Each part is
// indexed on first need. Like libdw, it is for one thread at a time.
class CodeMap {
 public:
  CodeMap(Dwarf* dwarf, std::uint32_t main_address);

  // Returns the folder in which `main` was compiled, or "". Any thread may call these two.
  const std::string& build_folder() const { return build_folder_; }
  bool is_library(std::string_view file) const;

  // Returns the unit whose code holds this address, if any.
  Die unit_at(std::uint32_t pc);

  // Returns the function that holds this address, and then each inlined call that does.
  std::vector<Die> bodies_at(std::uint32_t pc);

  // Returns the line of this address, and then that of each inlined call that holds it.
  std::vector<SourceLine> lines_at(std::uint32_t pc);

  // Returns where a function, or an inlined one, is declared. Its name has its scopes if the linker
  // knows it.
  const SourceLine& declaration_of(const Die& body);

 private:
  // These are sorted by the ends of their ranges.
  using Ranges = std::map<std::uint32_t, std::pair<CodeRange, Die>>;

  static Die find(const Ranges& ranges, std::uint32_t pc);
  const Ranges& bodies_in(const Die& scope);

  Dwarf* dwarf_;
  std::optional<Ranges> units_;
  std::unordered_map<const void*, Ranges> bodies_;
  std::unordered_map<const void*, SourceLine> declarations_;
  std::string build_folder_;
};

// Returns the functions that a unit defines, whether or not they have code of their own.
std::vector<Die> functions_of(const Die& unit);

}  // namespace framelock::symbols
