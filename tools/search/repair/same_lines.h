#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "tools/search/repair/repair.h"

namespace framelock::search {

// Holds a repair, and what became of the lines that the replay ran in an old build.
struct LineRepair {
  Repair repair;
  std::size_t lines_wanted = 0;  // of those, the ones that still have code
  std::size_t lines_lost = 0;
  std::vector<std::string> lost = {};  // by function; it is safe to print
  bool was_stopped = false;
};

// Does what `repair` does, and then looks for a timing that loses fewer of the source lines that
// the replay runs in the `old` build. So it may retime a replay whose expects hold. Throws
// InputError.
LineRepair repair_against(const Script& script, const machines::GamePointer& old,
                          std::span<const sim::Point> old_path, const Budget& budget = {});

}  // namespace framelock::search
