#pragma once

#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "tools/gba/symbols/die.h"

namespace framelock::symbols {

// An entry, with the code around it. Inlining and cloning give one variable or function several.
struct Instance {
  Die die;
  Die block;     // the innermost scope that has code; none outside live code
  Die body;      // the function or the inlined call that holds `block`
  Die function;  // the function whose frame that runs in
};

// The named things of a program's DWARF. Like libdw, it is for one thread at a time.
class DebugIndex {
 public:
  // The key is the name without its scopes.
  using Instances = std::map<std::string_view, std::vector<Instance>>;

  explicit DebugIndex(Dwarf* dwarf);

  const Instances& variables() const { return variables_; }
  const Instances& functions() const { return functions_; }  // and their inlined calls

  // Returns the namespace, type or function in which the source declares the entry.
  Die scope_of(const Die& die) const;
  std::string qualified_name(const Die& die) const;

  // Returns the definition of a type that its own unit only declares, or else `type`.
  Die completed(const Die& type) const;

  // Returns an empty entry unless exactly one struct has this qualified name.
  Die definition(std::string_view own_name, std::string_view qualified) const;

 private:
  void add_children(const Die& parent, const Die& scope, const Instance& around, int depth);
  void add(const Die& die, const Die& scope, Instance around, int depth);

  Instances variables_;
  Instances functions_;
  std::unordered_map<const void*, Die> scopes_;
  std::unordered_multimap<std::string_view, Die> definitions_;
};

}  // namespace framelock::symbols
