#pragma once

// These lay out a review as tables, for a terminal or a pull request.

#include <cstddef>
#include <string>
#include <vector>

#include "tools/verify/review/review.h"
#include "tools/verify/review/tables.h"

namespace framelock::review {

struct Summary {
  std::string base;
  std::string commit;                 // empty if the base is an old build
  std::string counts;                 // such as "2 moved, 9 unchanged"
  std::vector<SummaryTable> retunes;  // the keys, then the feel, for each of the first few
  std::size_t retunes_left_out = 0;
  // The feel of a new build, the replays by what became of them, and then its lines and cycles.
  std::vector<SummaryTable> replays;

  // It plays each retuned game a little, to measure its feel.
  static Summary of(const Review& review);
};

std::string to_text(const Summary& summary);

// It keeps to `max_markdown_bytes`.
std::string to_markdown(const Summary& summary);

}  // namespace framelock::review
