#pragma once

#include <nlohmann/json.hpp>
#include <optional>

#include "tools/verify/report/html/badge.h"
#include "tools/verify/report/html/story.h"
#include "tools/verify/report/recording.h"
#include "tools/verify/report/retune.h"

namespace framelock::report {

// Holds one replay's part of the page. page/data.js has the type of each JSON object.
// NOLINTNEXTLINE(bugprone-exception-escape): making a null json throws nothing.
struct PageEntry {
  Badge badge = Badge::passed;
  double drift = 0;
  std::optional<Retune> retune;

  nlohmann::json summary;    // null until its replay has been played
  nlohmann::json recording;  // null if it is unreadable, or has no frame
  nlohmann::json level;      // null if `recording` is, or the game has no level
};

PageEntry page_entry(const verify::Verdict& verdict, Recording recording,
                     const PageContext& context);

}  // namespace framelock::report
