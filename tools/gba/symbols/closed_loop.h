#pragma once

#include <cstdint>
#include <optional>

#include "tools/gba/symbols/data_flow.h"
#include "tools/gba/symbols/debug_file.h"
#include "tools/gba/symbols/die.h"

namespace framelock::symbols {

// A loop that waits for frames or keys, and calls nothing that could look at a global. Only in such
// a loop can a compiler keep a global in a register from one tick to the next.
struct ClosedLoop {
  // Returns the loop that a stopped console is in, if any. Do not hold the file's mutex.
  static std::optional<ClosedLoop> around(const DebugFile& file, const Target& console);

  // Returns whether the loop reads the keys and no other code will ever run again.
  bool is_endless() const { return reads_keys && !flow.has_exit; }

  DataFlow::Request request;
  DataFlow flow;
  Die unit;  // none without DWARF
  bool is_by_gcc = true;
  bool reads_keys = false;
  // GCC moves no store out of a loop with a call that is not pure, though it still drops dead ones.
  bool can_hoist = true;
};

}  // namespace framelock::symbols
