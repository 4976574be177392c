#pragma once

#include <cstdint>
#include <map>
#include <string_view>
#include <vector>

#include "tools/gba/symbols/debug_file.h"

namespace framelock::symbols {

// Where Rust functions hold a `&mut`. The compiler knows that no call in there reaches the
// target, except through that reference. The caller holds the file's mutex.
class Borrows {
 public:
  explicit Borrows(const DebugFile& file) : file_(file) {}

  // Returns whether this instruction is in an inlined function that takes a `&mut` of that type.
  bool is_borrowed(const Symbol& function, std::uint32_t pc, std::string_view type);

  // Returns the type of the function's first parameter if that is a `&mut`, or else "".
  std::string_view borrowed_by(const Symbol& function);

 private:
  const DebugFile& file_;
  std::map<const Symbol*, std::map<std::string_view, std::vector<CodeRange>>> code_by_type_;
  std::map<const Symbol*, std::string_view> first_parameters_;
};

}  // namespace framelock::symbols
