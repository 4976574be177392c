#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <utility>

#include "sim/tuning.h"
#include "tools/harness/verify.h"

namespace framelock::report {

// One replay's part of the page. page/data.js has the type of each JSON object.
// NOLINTNEXTLINE(bugprone-exception-escape): making a null json throws nothing.
struct PageEntry {
  bool has_changed_outcome = false;
  bool has_failed = false;
  double drift = 0;
  std::optional<std::pair<sim::Tuning, sim::Tuning>> retune;  // the golden's, and today's

  nlohmann::json summary;
  // Null if it is unreadable, or has no frame.
  nlohmann::json level;
  nlohmann::json recording;
};

PageEntry page_entry(const harness::Verdict& verdict, formats::Overrides overrides);

}  // namespace framelock::report
