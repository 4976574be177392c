#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "tools/workbench/script.h"

namespace framelock::workbench {

// An input line that now lasts longer or shorter.
struct Retiming {
  formats::Hold hold;  // as it was
  std::uint32_t frames = 0;
};

struct Repair {
  bool is_found = false;
  std::vector<Retiming> changes;  // none, if the replay was not broken
  formats::Expect obstacle;       // if nothing was found: what stopped the timing that got furthest
  bool was_stopped = false;
};

// Changes how long input lines last, by few frames in all, until every `expect` holds. Buttons and
// their order stay. It throws unless the script is for one player and has an `expect`.
// `old_path` is a hint, and may be empty: see `golden_feet`.
Repair repair(const Script& script, std::span<const sim::Point> old_path,
              const std::function<bool()>& keep_going);

}  // namespace framelock::workbench
