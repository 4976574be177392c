#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "tools/search/budget.h"
#include "tools/search/feel/feel.h"

namespace framelock::search {

// Holds a MEASURE=VALUE that was given to --want.
struct Want {
  std::size_t measure = 0;
  double value = 0;

  // Returns how far off `feel` is, as a share of the value.
  double miss(const Feel& feel) const;
};

// Throws if one is malformed, or a measure is named twice.
std::vector<Want> parse_wants(std::span<const std::string> texts);

// Returns changes to as few keys as possible that bring the game nearest to what is wanted. It is a
// seeded local search, so it repeats exactly if it has the time, but it may miss a nearer tuning.
std::vector<formats::Override> fit(const machines::GamePointer& game, std::span<const Want> wants,
                                   const Budget& budget = {});

}  // namespace framelock::search
