#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "tools/formats/key.h"
#include "tools/verify/verify.h"

namespace framelock::report {

// Says how the replays of a page were played, and how much room each may take.
struct PageContext {
  std::string revision = {};  // of the goldens, if they came from git
  std::vector<formats::Override> overrides = {};
  std::size_t max_trace_bytes = 0;
  std::size_t max_still_bytes = 0;
};

// Sums up a verdict in a word or two. The page lists replays in this order.
enum class Badge : std::uint8_t {
  outcome_changed,
  cut_short,
  outcome_unknown,
  check_broken,
  always_broken,
  expect_failed,
  weakened,
  moved,
  pictures_changed,
  unreadable,
  no_golden,
  unchecked,
  orphan,
  added,
  gone,
  skipped,
  check_holds,
  passed,
  unchanged,
};

Badge badge_of(const verify::Verdict& verdict, const PageContext& context);

struct BadgeText {
  std::string_view label;
  std::string_view tone;  // a class of the style sheet
  std::string_view meaning;
};

BadgeText text_of(Badge badge);

}  // namespace framelock::report
