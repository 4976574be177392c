#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <vector>

#include "tools/search/budget.h"
#include "tools/search/script.h"

namespace framelock::search {

// Describes an input line that now lasts longer or shorter.
struct Retiming {
  formats::Hold hold;  // as it was
  std::uint32_t frames = 0;
};

struct Repair {
  bool is_found = false;
  std::vector<Retiming> changes;  // none, if the replay was not broken
  // This is what broke the replay or, if no repair was found, what stopped the furthest timing.
  ScriptFailure obstacle;
  bool was_stopped = false;
};

// Returns player 1's feet after each frame of a replay's golden, in pixels. The result is empty if
// there is no golden, or it lacks x or y.
std::vector<sim::Point> golden_feet(const std::filesystem::path& replay);

using StepsTest = std::function<bool(std::span<const formats::Step>)>;

// Returns the changes that give a timing, each made as small as `works` allows. A beam merges
// timings that are nearly alike, and so may keep a change that is not needed.
std::vector<Retiming> needed_changes(std::span<const formats::Step> old_steps,
                                     std::span<const std::uint32_t> timing, const StepsTest& works,
                                     const Budget& budget);

// Changes how long input lines last, by few frames in all, until every `expect` holds. Buttons and
// their order stay. It throws if the script is pinned or has no `expect`. `old_path` is a hint, and
// may be empty.
Repair repair(const Script& script, std::span<const sim::Point> old_path,
              const Budget& budget = {});

}  // namespace framelock::search
