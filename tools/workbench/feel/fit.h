#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "tools/workbench/feel/feel.h"

namespace framelock::workbench {

// MEASURE=VALUE, as given to --want.
struct Want {
  std::size_t measure = 0;
  double value = 0;

  // How far off `feel` is, as a share of the value.
  double miss(const Feel& feel) const;
};

// Throws if one is malformed, or a measure is named twice.
std::vector<Want> parse_wants(std::span<const std::string> texts);

// The tuning that comes nearest to what is wanted, changing as few keys of `start` as it can. It is
// a seeded local search: the same on every run, and no proof that nothing is nearer.
sim::Tuning fit(const sim::Tuning& start, std::span<const Want> wants);

}  // namespace framelock::workbench
